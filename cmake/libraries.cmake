# The libraries that every build needs.
function(require_library name header package)
  find_path(${name}_INCLUDE ${header})
  find_library(${name}_LIBRARY ${name})
  if(NOT ${name}_INCLUDE OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "${name} is missing. On Debian or Ubuntu: sudo apt-get install ${package}")
  endif()
  target_include_directories(engine SYSTEM PUBLIC ${${name}_INCLUDE})
  target_link_libraries(engine PUBLIC ${${name}_LIBRARY})
endfunction()

require_library(z3 z3.h libz3-dev)
require_library(gmp gmp.h libgmp-dev)
require_library(jansson jansson.h libjansson-dev)

find_package(Threads REQUIRED)
target_link_libraries(engine PUBLIC Threads::Threads m)
