# The libraries that every build needs.
list(APPEND CMAKE_PREFIX_PATH /opt/homebrew /home/linuxbrew/.linuxbrew $ENV{HOME}/.nix-profile
     /run/current-system/sw /nix/var/nix/profiles/default)

# `package` is the name that Homebrew and Nix use.
macro(require_library name header debian package)
  find_path(${name}_INCLUDE ${header})
  find_library(${name}_LIBRARY ${name})
  if(${name}_INCLUDE AND ${name}_LIBRARY)
    target_include_directories(engine SYSTEM PUBLIC ${${name}_INCLUDE})
    target_link_libraries(engine PUBLIC ${${name}_LIBRARY})
  else()
    string(APPEND missing_debian " ${debian}")
    string(APPEND missing " ${package}")
  endif()
endmacro()

require_library(z3 z3.h libz3-dev z3)
require_library(gmp gmp.h libgmp-dev gmp)
require_library(jansson jansson.h libjansson-dev jansson)
if(PATHWISE_BEAM STREQUAL REQUIRED)
  require_library(z zlib.h zlib1g-dev zlib)
endif()
if(missing)
  message(FATAL_ERROR "Missing:${missing}. Install with one of:\n"
                      " Debian, Ubuntu:  sudo apt-get install${missing_debian}\n"
                      " Homebrew:        brew install${missing}\n"
                      " Nix:             nix-shell -p${missing}")
endif()

find_package(Threads REQUIRED)
target_link_libraries(engine PUBLIC Threads::Threads m)
