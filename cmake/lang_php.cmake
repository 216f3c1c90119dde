# The PHP front end, built only where PCRE2 is present. It does not need PHP.
find_path(PCRE2_INCLUDE pcre2.h)
find_library(PCRE2_LIBRARY pcre2-8)
if(NOT PCRE2_INCLUDE OR NOT PCRE2_LIBRARY)
  message(STATUS "No PCRE2: building without the PHP front end")
  return()
endif()

set(PATHWISE_HAS_PHP ON)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/lang/php/*.c)
target_sources(engine PRIVATE ${sources})
target_include_directories(engine SYSTEM PUBLIC ${PCRE2_INCLUDE})
target_link_libraries(engine PUBLIC ${PCRE2_LIBRARY})
target_compile_definitions(engine PUBLIC PW_HAS_PHP)

function(embed_php name pattern)
  file(GLOB files CONFIGURE_DEPENDS runtime/php/${pattern})
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed_php.cmake)
  set(output ${PROJECT_BINARY_DIR}/runtime/php/${name}.c)
  add_custom_command(
    OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DINPUTS=${files}" -DOUTPUT=${output} -P ${script})
  target_sources(engine PRIVATE ${output})
endfunction()
embed_php(pw_php_helper_source helper.php)
embed_php(pw_php_signatures signatures.php)
embed_php(pw_php_core_prelude core.php)
embed_php(pw_php_prelude_source prelude/*.php)
