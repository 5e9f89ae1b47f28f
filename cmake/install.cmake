# The component "c" is the C library alone, which is all that Cargo installs.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/randomtick)

# Each part has a file of its own, so that a user needs only its libraries.
function(install_part part)
  foreach(name IN LISTS ARGN)
    if(TARGET randomtick_${name})
      install(TARGETS randomtick_${name} EXPORT randomtick-${part} COMPONENT ${part})
    endif()
  endforeach()
  install(EXPORT randomtick-${part} NAMESPACE randomtick:: DESTINATION ${package_dir} COMPONENT ${part})
endfunction()

install_part(c c)
if(TARGET randomtick_selection)
  install_part(selection core world facts selection)
else()
  set(installed_headers "")
endif()
if(TARGET randomtick_resources)
  install_part(resources resources)
endif()
set(deflate_target libdeflate::libdeflate_static)
if(TARGET randomtick_anvil)
  set(deflate_target ${deflate})
  install_part(anvil anvil lz4 xxhash)
  install(TARGETS randomtick-census)
endif()

install(FILES bindings/c/randomtick.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/randomtick COMPONENT c)
foreach(header IN LISTS installed_headers)
  cmake_path(GET header PARENT_PATH directory)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/randomtick/${directory})
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Both files find the prefix from where they are, so that it may be moved.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/randomtick.pc.in randomtick.pc @ONLY)
configure_file(cmake/randomtick-config.cmake.in randomtick-config.cmake @ONLY)
write_basic_package_version_file(randomtick-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/randomtick.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
install(FILES "${PROJECT_BINARY_DIR}/randomtick-config.cmake" "${PROJECT_BINARY_DIR}/randomtick-config-version.cmake"
  DESTINATION ${package_dir} COMPONENT c)
