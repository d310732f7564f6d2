# The manual page and bash completion, which the built program prints, and the .deb and .tar.gz that `cpack` makes.

# Printed while installing, so that they match the binary even when that is the only target that was built.
function(install_printed command destination)
  install(CODE "
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE file)
    cmake_path(APPEND file \"${destination}\")
    cmake_path(GET file PARENT_PATH folder)
    message(STATUS \"Installing: \$ENV{DESTDIR}\${file}\")
    file(MAKE_DIRECTORY \"\$ENV{DESTDIR}\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:tilingcalc>\" ${command} OUTPUT_FILE \"\$ENV{DESTDIR}\${file}\"
                    COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${file}\")")
endfunction()

install_printed(manual ${CMAKE_INSTALL_MANDIR}/man1/tilingcalc.1)
install_printed(completion ${CMAKE_INSTALL_DATADIR}/bash-completion/completions/tilingcalc)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES CHANGELOG.md README.md README.zh-CN.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(TILINGCALC_STANDALONE)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "tilingcalc maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For `run --source`, and for linking the libraries.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libfmt-dev, libspdlog-dev, libyaml-cpp-dev, libcsv-dev, libinih-dev")
include(CPack)
