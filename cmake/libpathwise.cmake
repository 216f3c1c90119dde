# libpathwise.a, which exports only pathwise_*. The engine is linked into one object (ld -r), and its
# other symbols are made local, so that none can clash with a name in the host.
set(PATHWISE_ARCHIVE ${PROJECT_BINARY_DIR}/libpathwise.a)
set(object ${PROJECT_BINARY_DIR}/libpathwise.o)
if(APPLE)
  set(link -Wl,-force_load,$<TARGET_FILE:engine> -Wl,-exported_symbol,_pathwise_*)
  set(localize ${CMAKE_STRIP} -S)
else()
  set(link -Wl,--whole-archive $<TARGET_FILE:engine> -Wl,--no-whole-archive)
  set(localize ${CMAKE_OBJCOPY} --strip-debug --wildcard --keep-global-symbol=pathwise_*)
endif()
add_custom_command(
  OUTPUT ${PATHWISE_ARCHIVE} DEPENDS engine VERBATIM
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${link} -o ${object}
  COMMAND ${localize} ${object}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${PATHWISE_ARCHIVE}
  COMMAND ${CMAKE_AR} rcs ${PATHWISE_ARCHIVE} ${object}
  COMMAND ${CMAKE_COMMAND} -E rm ${object})
add_custom_target(libpathwise ALL DEPENDS ${PATHWISE_ARCHIVE})
