cmake_policy(VERSION 3.18...3.25)

# Adds a target that runs `cairn build` whenever a source has changed. Further arguments are options for that command.
function(cairn_add_package target sources package)
  if(CMAKE_VERSION VERSION_LESS 3.22 OR NOT TARGET cairn::command)
    message(FATAL_ERROR "cairn_add_package needs CMake 3.22, and a Cairn that is built with its command.")
  endif()
  get_filename_component(sources "${sources}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  get_filename_component(package "${package}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(folder "${package}" DIRECTORY)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
  add_custom_command(OUTPUT "${package}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND cairn::command build "${sources}" "${package}" --depfile "${depfile}" ${ARGN}
    DEPENDS cairn::command
    DEPFILE "${depfile}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${package}")
endfunction()
