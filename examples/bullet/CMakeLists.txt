# Added by tests/bullet, which finds Bullet and shares bullet_world.
add_library(bullet_world STATIC world.cpp)
target_include_directories(bullet_world PUBLIC .)
target_link_libraries(bullet_world PUBLIC swivel PkgConfig::BULLET)
