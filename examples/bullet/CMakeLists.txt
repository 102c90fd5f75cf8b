# Added by tests/bullet, which finds Bullet and shares bullet_world.
add_library(bullet_world STATIC world.cpp)
target_include_directories(bullet_world PUBLIC .)
target_link_libraries(bullet_world PUBLIC swivel_io PkgConfig::BULLET)

add_executable(drop_bodies drop_bodies.cpp)
target_link_libraries(drop_bodies PRIVATE bullet_world)
add_test(NAME drop_bodies COMMAND drop_bodies "${PROJECT_SOURCE_DIR}/examples/stack.gltf")
# The cone stands on the crate. The egg, 0.6 high before its scale of 0.75, rests near 0.225.
string(JOIN "\n" resting_heights
  "Floor: [^\n]* to -?0\\.00" "Crate: [^\n]* to -?0\\.00" "Cone: [^\n]* to 1\\.00"
  "Barrel: [^\n]* to -?0\\.00" "Dumbbell: [^\n]* to 0\\.25" "Egg: [^\n]* to 0\\.2[23]\n")
set_tests_properties(drop_bodies PROPERTIES PASS_REGULAR_EXPRESSION "${resting_heights}")
