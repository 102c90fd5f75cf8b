/* The source's accessors, buffer views and images, into the one buffer.
 *
 * What only replaced or removed things used is left out. What nothing known ever used stays, as an
 * extension may use it. */
#include "io/gltf/document/accessor.h"
#include "io/gltf/document/uri.h"
#include "io/gltf/write/accessor.h"
#include "io/gltf/write/carry.h"
#include "io/gltf/write/looks.h"
#include "io/image.h"

typedef struct view_uses {
    bool is_known, is_needed;
    bool has_loss, is_whole; /* an accessor in it is left out; it cannot be cut to the others */
    size_t first_accessor;   /* of those that stay */
    uint64_t live_size;
} view_uses;

typedef struct accessor_use {
    bool is_known;
    size_t next; /* in its view */
    swvi_text bytes;
    uint64_t offset; /* in a view that is cut */
} accessor_use;

typedef struct storage {
    gltf_out *out;
    accessor_use *accessors;
    view_uses *views;
} storage;

static void know(const storage *self, gltf_value holder, const char *key)
{
    const size_t index = swvi_gltf_source_index(self->out, GLTF_OUT_ACCESSORS,
                                                key ? swvi_gltf_member(holder, key) : holder);
    if (index != GLTF_NONE)
        self->accessors[index].is_known = true;
}

static void know_attributes(const storage *self, gltf_value attributes)
{
    swvi_text key;
    for (size_t i = 0; i < swvi_gltf_length(attributes, GLTF_OBJECT); i++)
        know(self, swvi_gltf_member_at(&key, attributes, i), NULL);
}

static size_t view_of(const storage *self, gltf_value holder)
{
    return swvi_gltf_source_index(self->out, GLTF_OUT_VIEWS,
                                  swvi_gltf_member(holder, "bufferView"));
}

/* Returns the view, or NULL. */
static view_uses *use_view(const storage *self, gltf_value holder, bool stays, bool needs_all)
{
    const size_t index = view_of(self, holder);
    if (index == GLTF_NONE)
        return NULL;
    view_uses *view = &self->views[index];
    view->is_known = true;
    view->is_needed |= stays;
    view->has_loss |= !stays;
    view->is_whole |= stays && needs_all;
    return view;
}

static void know_parts(const storage *self, gltf_out_list list, const char *key)
{
    for (size_t i = 0; i < swvi_gltf_source_count(self->out, list); i++) {
        const gltf_value parts = swvi_gltf_member(swvi_gltf_source_item(self->out, list, i), key);
        for (size_t p = 0; p < swvi_gltf_length(parts, GLTF_ARRAY); p++) {
            const gltf_value part = swvi_gltf_item(parts, p),
                             targets = swvi_gltf_member(part, "targets");
            know(self, part, "input");
            know(self, part, "output");
            know(self, part, "indices");
            know_attributes(self, swvi_gltf_member(part, "attributes"));
            for (size_t t = 0; t < swvi_gltf_length(targets, GLTF_ARRAY); t++)
                know_attributes(self, swvi_gltf_item(targets, t));
            use_view(self, swvi_gltf_extension_of(part, GLTF_DRACO),
                     swvi_gltf_out_uses(self->out, GLTF_DRACO), true);
        }
    }
}

static void survey_accessor(const storage *self, size_t index)
{
    const gltf_value accessor = swvi_gltf_source_item(self->out, GLTF_OUT_ACCESSORS, index);
    const gltf_value sparse = swvi_gltf_member(accessor, "sparse");
    if (!self->accessors[index].is_known &&
        !swvi_gltf_out_is_claimed(self->out, GLTF_OUT_ACCESSORS, index))
        swvi_gltf_out_claim(self->out, GLTF_OUT_ACCESSORS, index);
    const bool stays = swvi_gltf_out_is_claimed(self->out, GLTF_OUT_ACCESSORS, index);
    use_view(self, swvi_gltf_member(sparse, "indices"), stays, true);
    use_view(self, swvi_gltf_member(sparse, "values"), stays, true);
    view_uses *view = use_view(self, accessor, stays, false);
    if (view && stays) {
        self->accessors[index].next = view->first_accessor;
        view->first_accessor = index;
    }
}

/* Finds whether a view can be cut down to the bytes of the accessors that stay. */
static swv_status measure(const storage *self, view_uses *view, gltf_value source)
{
    swvi_report *report = self->out->report;
    view->is_whole |=
        !view->has_loss || !view->is_known || swvi_gltf_member(source, "extensions").json;
    for (size_t i = view->first_accessor; !view->is_whole && i != GLTF_NONE;
         i = self->accessors[i].next) {
        swvi_text *bytes = &self->accessors[i].bytes;
        swvi_flaw flaw;
        swvi_catch_flaw(report, &flaw);
        flaw.is_lenient = true;
        SWVI_TRY(swvi_end_catch(
            report,
            swvi_gltf_accessor_bytes(bytes, self->out->source,
                                     swvi_gltf_source_item(self->out, GLTF_OUT_ACCESSORS, i))));
        view->live_size += bytes->size;
        view->is_whole =
            bytes->size == 0 || (double)view->live_size >=
                                    swvi_gltf_number_or(swvi_gltf_member(source, "byteLength"), 0);
    }
    return SWV_OK;
}

static swv_status write_cut_range(swvi_json *json, const storage *self, const view_uses *view)
{
    gltf_out_buffer *buffer = &self->out->buffer;
    const uint64_t start = buffer->size;
    uint64_t size = 0;
    for (size_t i = view->first_accessor; i != GLTF_NONE; i = self->accessors[i].next) {
        accessor_use *use = &self->accessors[i];
        SWVI_TRY(swvi_gltf_buffer_append(&use->offset, buffer, use->bytes.data, use->bytes.size));
        use->offset -= start;
        size = use->offset + use->bytes.size;
    }
    swvi_gltf_out_range(json, start, size);
    return SWV_OK;
}

static swv_status write_whole_range(swvi_json *json, gltf_out *out, gltf_value range)
{
    swvi_text bytes;
    uint64_t offset = 0;
    SWVI_TRY(swvi_gltf_buffer_range(&bytes, out->source, range));
    SWVI_TRY(swvi_gltf_buffer_append(&offset, &out->buffer, bytes.data, bytes.size));
    swvi_gltf_out_range(json, offset, bytes.size);
    return SWV_OK;
}

/* A view that meshopt compresses names two ranges. Its own may be in a buffer with no data, which
 * only says how much room the decoder needs. */
static swv_status write_compressed(swvi_json *json, gltf_out *out, gltf_value view,
                                   const char *name)
{
    const gltf_value compressed = swvi_gltf_extension_of(view, name);
    swvi_json_begin_object(json, "extensions");
    GLTF_CARRY_BUT(json, swvi_gltf_member(view, "extensions"), name);
    swvi_json_begin_object(json, swvi_gltf_out_use(out, name));
    GLTF_CARRY_BUT(json, compressed, "buffer", "byteOffset", "byteLength");
    SWVI_TRY(write_whole_range(json, out, compressed));
    swvi_json_end_object(json);
    swvi_json_end_object(json);
    if (!swvi_gltf_is_required(out->source, name))
        return write_whole_range(json, out, view);
    size_t length = 0;
    SWVI_TRY(swvi_gltf_size(&length, swvi_gltf_member(view, "byteLength")));
    swvi_json_integer(json, "buffer", 1);
    swvi_json_integer(json, "byteOffset",
                      (int64_t)swvi_gltf_buffer_reserve(&out->buffer, name, length));
    swvi_json_integer(json, "byteLength", (int64_t)length);
    return SWV_OK;
}

static swv_status carry_view(const storage *self, size_t index)
{
    gltf_out *out = self->out;
    const gltf_value source = swvi_gltf_source_item(out, GLTF_OUT_VIEWS, index);
    view_uses *view = &self->views[index];
    const char *packing = swvi_gltf_packing_of(source);
    SWVI_TRY(measure(self, view, source));
    swvi_json *json =
        swvi_gltf_out_open(out, GLTF_OUT_VIEWS, swvi_gltf_out_claim(out, GLTF_OUT_VIEWS, index));
    GLTF_CARRY_BUT(json, source, "buffer", "byteOffset", "byteLength",
                   packing ? "extensions" : NULL);
    if (!packing)
        SWVI_TRY(swvi_gltf_check_extensions(out->source, source));
    SWVI_TRY(packing          ? write_compressed(json, out, source, packing)
             : view->is_whole ? write_whole_range(json, out, source)
                              : write_cut_range(json, self, view));
    swvi_gltf_out_close(out, GLTF_OUT_VIEWS);
    return SWV_OK;
}

static void carry_holder(swvi_json *json, const storage *self, gltf_value holder, const char *but,
                         const char *nor)
{
    const size_t view = view_of(self, holder);
    GLTF_CARRY_BUT(json, holder, view != GLTF_NONE ? "bufferView" : NULL, but, nor);
    swvi_gltf_out_refer(json, "bufferView", GLTF_OUT_VIEWS, (uint32_t)view);
}

/* Vertices whose size is no multiple of 4 are padded. */
static swv_status write_unpacked(swvi_json *json, gltf_out *out, gltf_value accessor)
{
    const swvi_text bytes = out->source->file.accessors[accessor.index];
    const size_t stride =
        bytes.size / (size_t)swvi_gltf_number_or(swvi_gltf_member(accessor, "count"), 1);
    const uint32_t view = swvi_gltf_out_claim(out, GLTF_OUT_VIEWS, GLTF_NONE);
    uint64_t offset = 0;
    SWVI_TRY(swvi_gltf_buffer_append(&offset, &out->buffer, bytes.data, bytes.size));
    swvi_json *members = swvi_gltf_out_open(out, GLTF_OUT_VIEWS, view);
    swvi_gltf_out_range(members, offset, bytes.size);
    if (!swvi_gltf_is(swvi_gltf_member(accessor, "type"), "SCALAR"))
        swvi_json_integer(members, "byteStride", (int64_t)stride);
    swvi_gltf_out_close(out, GLTF_OUT_VIEWS);
    GLTF_CARRY_BUT(json, accessor, "bufferView", "byteOffset", "sparse", "min", "max");
    swvi_gltf_out_refer(json, "bufferView", GLTF_OUT_VIEWS, view);
    return SWV_OK;
}

static swv_status carry_accessor(const storage *self, size_t index)
{
    static const char *const parts[] = {"indices", "values"};
    const gltf_value source = swvi_gltf_source_item(self->out, GLTF_OUT_ACCESSORS, index);
    const gltf_value sparse = swvi_gltf_member(source, "sparse");
    const size_t view = view_of(self, source);
    const bool is_cut = view != GLTF_NONE && !self->views[view].is_whole;
    swvi_json *json = swvi_gltf_out_open(self->out, GLTF_OUT_ACCESSORS, (uint32_t)index);
    const bool is_unpacked =
        self->out->is_unpacked[index] && self->out->source->file.accessors[index].size > 0;
    if (is_unpacked)
        SWVI_TRY(write_unpacked(json, self->out, source));
    else
        carry_holder(json, self, source, "sparse", is_cut ? "byteOffset" : NULL);
    if (is_cut && !is_unpacked)
        swvi_json_integer(json, "byteOffset", (int64_t)self->accessors[index].offset);
    if (sparse.json) {
        swvi_json_begin_object(json, "sparse");
        swvi_gltf_carry(json, sparse, parts, 2);
        for (size_t i = 0; i < 2; i++) {
            swvi_json_begin_object(json, parts[i]);
            carry_holder(json, self, swvi_gltf_member(sparse, parts[i]), NULL, NULL);
            swvi_json_end_object(json);
        }
        swvi_json_end_object(json);
    }
    swvi_gltf_out_close(self->out, GLTF_OUT_ACCESSORS);
    return SWV_OK;
}

/* An image that cannot be embedded gets a URI that leads to it from the output. The cause is a
 * note, and no error. */
static swv_status read_image(swvi_text *bytes, const char **uri, const storage *self,
                             gltf_value image)
{
    swvi_report *report = self->out->report;
    swv_error *error = report->error, cause = {0};
    report->error = &cause;
    swv_status status = swvi_gltf_side_image(bytes, self->out->source, image.index);
    if (status == SWV_OK && bytes->data && !swvi_image_media_type(*bytes) &&
        (bytes->size == 0 || swvi_gltf_type(swvi_gltf_member(image, "mimeType")) != GLTF_STRING))
        status = swvi_gltf_fail(swvi_gltf_member(image, "uri"), SWV_ERR_FORMAT,
                                "the file is in no known image format");
    report->error = error;
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    *bytes = (swvi_text){0};
    char *path = NULL;
    size_t size = 0;
    SWVI_TRY(swvi_gltf_decode_uri(&path, &size, swvi_gltf_member(image, "uri")));
    GLTF_OUT_NOTE(self->out, SWV_CONVERT_LEFT_OUT, "image \"%.*s\": it is not embedded; %s",
                  SWVI_SHOW_STRING(strrchr(path, '/') ? strrchr(path, '/') + 1 : path),
                  cause.message);
    return size > 0 && strlen(path) == size ? swvi_gltf_find_uri(uri, self->out, path) : SWV_OK;
}

static swv_status carry_image(const storage *self, size_t index)
{
    gltf_out *out = self->out;
    const gltf_value image = swvi_gltf_source_item(out, GLTF_OUT_IMAGES, index);
    swvi_text bytes = {0};
    const char *uri = NULL;
    SWVI_TRY(read_image(&bytes, &uri, self, image));
    if (!use_view(self, image, true, true) && !bytes.data && !uri)
        return SWV_OK;
    const char *type = swvi_image_media_type(bytes);
    uint32_t view = (uint32_t)view_of(self, image);
    if (bytes.data)
        SWVI_TRY(swvi_gltf_out_view(&view, out, bytes, GLTF_OUT_DATA));
    swvi_json *json =
        swvi_gltf_out_open(out, GLTF_OUT_IMAGES, swvi_gltf_out_claim(out, GLTF_OUT_IMAGES, index));
    GLTF_CARRY_BUT(json, image, "bufferView", bytes.data || uri ? "uri" : NULL,
                   type ? "mimeType" : NULL);
    if (uri)
        swvi_json_string(json, "uri", uri);
    if (type)
        swvi_json_string(json, "mimeType", type);
    swvi_gltf_out_refer(json, "bufferView", GLTF_OUT_VIEWS, view);
    swvi_gltf_out_close(out, GLTF_OUT_IMAGES);
    return SWV_OK;
}

swv_status swvi_gltf_out_storage(gltf_out *out)
{
    const size_t accessor_count = swvi_gltf_source_count(out, GLTF_OUT_ACCESSORS);
    const size_t view_count = swvi_gltf_source_count(out, GLTF_OUT_VIEWS);
    const storage self = {out, SWVI_ARENA_ZEROED(&out->arena, accessor_use, accessor_count),
                          SWVI_ARENA_NEW(&out->arena, view_uses, view_count)};
    if (!self.accessors || !self.views)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < view_count; i++)
        self.views[i] = (view_uses){.is_known = out->takes_only_looks, .first_accessor = GLTF_NONE};
    know_parts(&self, GLTF_OUT_MESHES, "primitives");
    know_parts(&self, GLTF_OUT_ANIMATIONS, "samplers");
    for (size_t i = 0; i < swvi_gltf_source_count(out, GLTF_OUT_SKINS); i++)
        know(&self, swvi_gltf_source_item(out, GLTF_OUT_SKINS, i), "inverseBindMatrices");
    for (size_t i = 0; i < swvi_gltf_source_count(out, GLTF_OUT_NODES); i++)
        know_attributes(&self, swvi_gltf_member(swvi_gltf_extension_of(
                                                    swvi_gltf_source_item(out, GLTF_OUT_NODES, i),
                                                    GLTF_INSTANCING),
                                                "attributes"));
    for (size_t i = accessor_count; i-- > 0;)
        survey_accessor(&self, i);
    for (size_t i = 0; i < swvi_gltf_source_count(out, GLTF_OUT_IMAGES); i++)
        SWVI_TRY(carry_image(&self, i));
    for (size_t i = 0; i < view_count; i++)
        if (self.views[i].is_needed || !self.views[i].is_known)
            SWVI_TRY(carry_view(&self, i));
    for (size_t i = 0; i < accessor_count; i++)
        if (swvi_gltf_out_is_claimed(out, GLTF_OUT_ACCESSORS, i))
            SWVI_TRY(carry_accessor(&self, i));
    for (size_t i = 0; !out->takes_only_looks && i < swvi_gltf_count(out->source, GLTF_BUFFERS);
         i++)
        if (swvi_gltf_member(swvi_gltf_at(out->source, GLTF_BUFFERS, i), "extras").json)
            GLTF_OUT_NOTE(out, SWV_CONVERT_LEFT_OUT,
                          "buffers[%zu]: its extras are left out, as the buffers are merged", i);
    return SWV_OK;
}
