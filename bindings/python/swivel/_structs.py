"""The C structs, by their C names. A struct that the library owns may end early here."""
from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int32,
                    c_size_t, c_uint32, c_uint64, c_void_p)

Vec3, Quat, Mat3, Mat4 = c_double * 3, c_double * 4, c_double * 9, c_double * 16
TwoPointers = c_void_p * 2


class swv_error(Structure):
    _fields_ = [("struct_size", c_uint32), ("status", c_int32), ("line", c_uint64),
                ("offset", c_uint64), ("message", c_char * 512)]


class swv_frame(Structure):
    _fields_ = [("right", c_int32), ("up", c_int32), ("front", c_int32), ("unit_meters", c_double)]


class swv_frame_change(Structure):
    _fields_ = [("source", c_int32 * 3), ("multiplier", c_double), ("divisor", c_double)]


class swv_load_options(Structure):
    _fields_ = [("struct_size", c_uint32), ("max_nesting_depth", c_uint32),
                ("max_hierarchy_depth", c_uint64), ("max_file_bytes", c_uint64),
                ("max_memory_bytes", c_uint64), ("max_items", c_uint64), ("max_samples", c_uint64),
                ("allocator", c_void_p * 3), ("flags", c_uint64), ("base_folder", c_char_p),
                ("progress", TwoPointers), ("frame", swv_frame), ("asset_root", c_char_p),
                ("encoding", c_char_p), ("scene", c_char_p)]


class swv_pose_options(Structure):
    _fields_ = [("struct_size", c_uint32), ("frame", swv_frame), ("animation", c_void_p),
                ("time", c_double)]


class swv_mesh_attribute(Structure):
    _fields_ = [("name", c_char_p), ("width", c_size_t), ("value_count", c_size_t),
                ("values", c_void_p), ("indices", c_void_p)]


class swv_scene_mesh(Structure):
    _fields_ = [("name", c_char_p), ("unavailable", c_char_p), ("point_count", c_size_t),
                ("points", c_void_p), ("corner_count", c_size_t), ("corner_points", c_void_p),
                ("polygon_count", c_size_t), ("polygon_starts", c_void_p),
                ("triangle_count", c_size_t), ("triangle_corners", c_void_p), ("normals", c_void_p),
                ("tangents", c_void_p), ("uv_set_count", c_size_t),
                ("uv_sets", POINTER(POINTER(swv_mesh_attribute)))]


class swv_mesh_instance(Structure):
    _fields_ = [("mesh", POINTER(swv_scene_mesh)), ("mesh_index", c_size_t),
                ("material_count", c_size_t), ("material_names", c_void_p), ("skin", c_void_p),
                ("morph_channels", c_void_p), ("copy_count", c_size_t)]


class swv_posed_mesh(Structure):
    _fields_ = [("struct_size", c_uint32), ("flips_winding", c_bool), ("positions", c_void_p),
                ("normals", c_void_p), ("scratch", c_void_p), ("scratch_size", c_size_t),
                ("copy", c_size_t)]


class swv_rigid_d(Structure):
    _fields_ = [("position", Vec3), ("rotation", Quat)]


class swv_shape_d(Structure):
    _fields_ = [("type", c_int32), ("axis", c_int32), ("half_extents", Vec3), ("radius", c_double),
                ("height", c_double)]


class swv_body_d(Structure):
    _fields_ = [("mass", c_double), ("filter", c_uint32 * 2), ("is_static", c_bool)]


class swv_collider(Structure):
    _fields_ = [("source", c_int32), ("node", c_size_t), ("body_node", c_size_t),
                ("body", swv_body_d), ("is_kinematic", c_bool)]


class swv_placement_d(Structure):
    _fields_ = [("pose", swv_rigid_d), ("shape", swv_shape_d), ("stretch", Mat3),
                ("error", c_double), ("residual", c_double), ("exact", c_bool),
                ("approximate", c_bool), ("mirrored", c_bool)]


class swv_placed_collider(Structure):
    _fields_ = [("struct_size", c_uint32), ("degenerate", c_bool), ("shape", swv_shape_d),
                ("offset", Mat4), ("bounding_box", Vec3), ("world", Mat4),
                ("placement", swv_placement_d)]


class swv_engine_parameter_d(Structure):
    _fields_ = [("name", c_char_p), ("count", c_size_t), ("values", Vec3)]


class swv_engine_shape_d(Structure):
    _fields_ = [("class_name", c_char_p), ("parameters", swv_engine_parameter_d * 3),
                ("parameter_count", c_size_t), ("correction", Quat), ("needs_hull", c_bool)]


class swv_body_part(Structure):
    _fields_ = [("collider", POINTER(swv_collider)), ("body", c_size_t),
                ("placed", swv_placed_collider), ("engine", swv_engine_shape_d),
                ("in_body", swv_rigid_d), ("point_count", c_size_t), ("triangle_count", c_size_t),
                ("points", c_void_p), ("triangles", c_void_p)]


class swv_placed_body(Structure):
    _fields_ = [("node", c_size_t), ("pose", swv_rigid_d), ("volume", c_double), ("mass", c_double),
                ("moments", Vec3)]


class swv_bodies_options(Structure):
    _fields_ = [("struct_size", c_uint32), ("engine", c_int32), ("skips_points", c_bool)]


class swv_output(Structure):
    _fields_ = [("path", c_char_p), ("write", c_void_p), ("user", c_void_p)]


class swv_timing(Structure):
    _fields_ = [("frames_per_second", c_double), ("range", c_int32), ("start", c_double),
                ("end", c_double)]


class swv_convert_note(Structure):
    _fields_ = [("kind", c_int32), ("node", c_int32), ("error", c_double), ("animation", c_void_p),
                ("time", c_double), ("message", c_char_p), ("count", c_size_t)]


NoteObserver = CFUNCTYPE(None, c_void_p, POINTER(swv_convert_note))


class swv_convert_report(Structure):
    _fields_ = [("note", NoteObserver), ("user", c_void_p)]


class swv_convert_options(Structure):
    _fields_ = [("struct_size", c_uint32), ("format", c_int32), ("frame", swv_frame),
                ("tolerance", c_double), ("apply_root", c_bool), ("progress", TwoPointers),
                ("report", swv_convert_report), ("timing", swv_timing), ("max_weights", c_size_t)]


class swv_finding(Structure):
    _fields_ = [("kind", c_int32), ("node", c_size_t), ("size", c_double), ("animation", c_void_p),
                ("time", c_double), ("remedy", c_char_p)]


class swv_difference(Structure):
    _fields_ = [("kind", c_int32), ("nodes", c_int32 * 2), ("side", c_int32),
                ("animations", TwoPointers), ("times", c_double * 2), ("size", c_double)]


class swv_comparison(Structure):
    _fields_ = [("scene_size", c_double), ("tolerance", c_double), ("difference_count", c_size_t),
                ("differences", POINTER(POINTER(swv_difference)))]


class swv_compare_options(Structure):
    _fields_ = [("struct_size", c_uint32), ("tolerance", c_double), ("progress", TwoPointers)]
