# Bytes in and out: sources, encodings, the one reader and writer of tables, JSON, markup, ZIP, NumPy and safetensors.
add_folder(USES wordlaws::core ICU::uc Boost::iostreams PkgConfig::ZLIB PkgConfig::ZSTD PkgConfig::LZMA PkgConfig::XML
                nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
           SIMD scan.cpp)

# libzip brings OpenSSL, which would add half to a filter's start, so it is loaded only for an archive.
file(REAL_PATH ${ZIP_LINK_LIBRARIES} zip_library)
string(REGEX MATCH "libzip[.]so[.][0-9]+" zip_soname ${zip_library})
string(REPLACE .so. "" zip_package ${zip_soname})
set(WORDLAWS_ZIP_PACKAGE ${zip_package} CACHE INTERNAL "")
set_source_files_properties(zip.cpp PROPERTIES COMPILE_DEFINITIONS ZIP_SONAME="${zip_soname}")
target_include_directories(wordlaws_io SYSTEM PRIVATE ${ZIP_INCLUDE_DIRS})

# The table of HTML's references is built in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html_entities.txt)
file(READ html_entities.txt entities)
file(CONFIGURE OUTPUT ../generated/io/html_entities.h @ONLY CONTENT [[
constexpr const char* kHtmlEntities = R"(@entities@)";
]])
