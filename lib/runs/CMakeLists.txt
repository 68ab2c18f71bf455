# Training runs: their settings, schedules, loop, checkpoints and directories, and the gathering of many.
add_folder(USES wordlaws::game)

# The presets are built in.
file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/presets/*.conf)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
foreach(file ${preset_files})
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND preset_list "{\"${name}\", R\"conf(${text})conf\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.cpp @ONLY CONTENT [[
#include "runs/config.h"
const std::vector<wordlaws::Preset>& wordlaws::presets() {
  static const std::vector<Preset> all{@preset_list@};
  return all;
}
]])
target_sources(wordlaws_runs PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/presets.cpp)
