# find_package(texelflow) gives the targets texelflow::texelflow, which is shared, and texelflow::static.

if(TARGET texelflow::texelflow)
  return()
endif()

get_filename_component(_texelflow_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(texelflow::texelflow SHARED IMPORTED)
set_target_properties(texelflow::texelflow PROPERTIES
  IMPORTED_LOCATION "${_texelflow_prefix}/lib/libtexelflow.so.0"
  IMPORTED_SONAME libtexelflow.so.0
  INTERFACE_INCLUDE_DIRECTORIES "${_texelflow_prefix}/include")

add_library(texelflow::static STATIC IMPORTED)
set_target_properties(texelflow::static PROPERTIES
  IMPORTED_LOCATION "${_texelflow_prefix}/lib/libtexelflow.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_texelflow_prefix}/include"
  INTERFACE_LINK_LIBRARIES "m;dl;pthread")

unset(_texelflow_prefix)
