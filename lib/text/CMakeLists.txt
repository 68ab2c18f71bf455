# From files to tokens: the splitting of words, and in formats/ a reader for each corpus format, behind one table.
add_folder(USES wordlaws::io simdjson::simdjson EXCLUDE ^make_char_table SIMD words.cpp)

add_executable(make_char_table make_char_table.cpp)
target_link_libraries(make_char_table PRIVATE wordlaws::headers ICU::uc)
add_custom_command(OUTPUT char_table.cpp COMMAND make_char_table char_table.cpp DEPENDS make_char_table)
target_sources(wordlaws_text PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/char_table.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/char_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ICONV_LIBRARY)
  target_link_libraries(wordlaws_text PRIVATE ${ICONV_LIBRARY})
endif()
