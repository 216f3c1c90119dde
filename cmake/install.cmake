# What `make install` and the Debian package hold.
add_custom_command(TARGET pathwise POST_BUILD VERBATIM
  COMMAND sh ${PROJECT_SOURCE_DIR}/packaging/manual $<TARGET_FILE:pathwise> pathwise.1)

# The library is static, so its users link what it links.
get_target_property(libraries engine LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "^Threads::Threads$" -pthread)
list(TRANSFORM libraries REPLACE "^ZLIB::ZLIB$" -lz)
list(TRANSFORM libraries REPLACE "^m$" -lm)
list(JOIN libraries " " PATHWISE_LIBRARIES)
configure_file(packaging/pathwise.pc.in pathwise.pc @ONLY)

set_target_properties(pathwise PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS pathwise DESTINATION bin)
install(FILES $<TARGET_FILE:engine> DESTINATION lib RENAME libpathwise.a)
install(CODE "execute_process(COMMAND ${CMAKE_STRIP} -S
                              \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/libpathwise.a\")")
install(FILES include/pathwise.h DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/pathwise.pc DESTINATION lib/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/pathwise.1 DESTINATION share/man/man1)
install(FILES packaging/pathwise.bash DESTINATION share/bash-completion/completions RENAME pathwise)
install(FILES packaging/_pathwise DESTINATION share/zsh/vendor-completions)
install(FILES README.md LICENSE DESTINATION share/doc/pathwise)
install(DIRECTORY docs examples DESTINATION share/doc/pathwise)

# Shared libraries are found by dpkg-shlibdeps. clang must be the one that matches the LLVM linked.
set(depends libc6-dev)
set(suggests "libz3-dev, libgmp-dev, libjansson-dev, libpcre2-dev, zlib1g-dev, php-cgi")
if(PATHWISE_HAS_C)
  execute_process(COMMAND ${LLVM_CONFIG} --version OUTPUT_VARIABLE llvm_version)
  string(REGEX MATCH "^[0-9]+" llvm_version "${llvm_version}")
  string(APPEND depends ", libllvm${llvm_version}, clang-${llvm_version}, libclang-rt-${llvm_version}-dev")
  string(APPEND depends ", llvm-${llvm_version}")
  string(APPEND suggests ", llvm-${llvm_version}-dev")
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pathwise authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "symbolic execution for C, Elixir, Erlang and PHP")
set(CPACK_PACKAGE_DESCRIPTION "Finds the slowest input of a function, the inputs that make it fail,
and every page that a PHP application can print.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ${depends})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "elixir, erlang-base, erlang-crypto, php-cli")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ${suggests})
include(CPack)
