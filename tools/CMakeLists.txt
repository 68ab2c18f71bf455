function(add_tool name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE wordlaws::cli)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(programs ${name})
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
                     COMMAND ${name} --completion bash > ${name}.bash COMMAND ${name} --completion zsh > _${name})
  install(TARGETS ${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.bash RENAME ${name}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${zsh_folder})
endfunction()

# Debian's zsh looks in one folder under /usr, and in another under /usr/local. This is settled while installing, since
# the prefix may be given only then.
set(zsh_folder "\${zsh_folder}")
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])

add_custom_target(programs ALL)
foreach(name tokenize rankfreq heaps rareintervals acf powerfit fluctuation diversity burstiness wordlaws simon-gen pygen
             hybrid-gen ecgame-train ecgame-play msgdump msgstats msgprior)
  add_tool(${name})
endforeach()
