# The ODE side of `./dev engines`, which runs the scripts here.
pkg_check_modules(ODE QUIET IMPORTED_TARGET ode)
if(ODE_FOUND)
  add_executable(ode_probe EXCLUDE_FROM_ALL ode_probe.c)
  target_link_libraries(ode_probe PRIVATE PkgConfig::ODE m)
endif()
