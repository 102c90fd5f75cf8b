// Clips for the rows that play them: a second at 30 frames, keyed on every channel.
#pragma once

#include "harness/inputs.hpp"

#include <cmath>
#include <stdexcept>
#include <vector>

namespace bench
{

inline constexpr std::size_t frame_rate = 30;

/// Frame after frame, a TRS for each joint. Joints sway about their rest, at up to 3 radians a
/// second.
template <class T> auto random_frames(Row &row, std::size_t joints)
{
    std::vector<ref::Trs> rest(joints);
    std::vector<ref::Vec3> sway(joints);
    for (std::size_t j = 0; j < joints; j++) {
        rest[j] = {ref::of(random_point<T>()) * 0.2L,
                   ref::exponential(ref::of(random_point<T>()) * 0.1L),
                   {1, 1, 1}};
        sway[j] = ref::of(random_point<T>()) * 0.13L;
    }
    std::size_t next = 0;
    return several(row, (frame_rate + 1) * joints, [&] {
        const std::size_t frame = next / joints, j = next++ % joints;
        const ref::Vec3 v =
            sway[j] * std::sin(2 * ref::pi * static_cast<double>(frame) / frame_rate +
                               static_cast<double>(j + 1));
        const ref::Vec3 t = rest[j].translation + v * 0.1L, s = rest[j].scale + v * 0.1L;
        const ref::Quat q = rest[j].rotation * exponential(v);
        const auto real = [](ref::Real x) { return static_cast<T>(x); };
        return Trs<T>{{real(t.x), real(t.y), real(t.z)},
                      {real(q.x), real(q.y), real(q.z), real(q.w)},
                      {real(s.x), real(s.y), real(s.z)}};
    });
}

template <class T> auto *prepare_clip(Row &row, const Trs<T> *frames, std::size_t joints)
{
    constexpr std::size_t keys = frame_rate + 1;
    std::vector<T> times(keys);
    std::vector<Vec3<T>> translations(joints * keys), scales(joints * keys);
    std::vector<Quat<T>> rotations(joints * keys);
    std::vector<ByPrecision<T, swv_joint_tracks_f, swv_joint_tracks_d>> tracks(joints);
    for (std::size_t j = 0; j < joints; j++) {
        for (std::size_t key = 0; key < keys; key++) {
            times[key] = static_cast<T>(key) / frame_rate;
            translations[j * keys + key] = frames[key * joints + j].translation;
            rotations[j * keys + key] = frames[key * joints + j].rotation;
            scales[j * keys + key] = frames[key * joints + j].scale;
        }
        tracks[j] = {{times.data(), &translations[j * keys].x, keys, SWV_TRACK_TRANSLATION, false},
                     {times.data(), &rotations[j * keys].x, keys, SWV_TRACK_ROTATION, false},
                     {times.data(), &scales[j * keys].x, keys, SWV_TRACK_SCALE, false}};
    }
    const ByPrecision<T, swv_clip_source_f, swv_clip_source_d> source{tracks.data(), nullptr,
                                                                      joints, 0};
    const std::size_t size = SWV(swv_clip_size)(&source);
    auto *clip = static_cast<ByPrecision<T, swv_clip_f, swv_clip_d> *>(
        static_cast<void *>(row.allocate<unsigned char>(size)));
    if (SWV(swv_prepare_clip)(clip, size, &source) != SWV_OK)
        throw std::runtime_error("the clip is refused");
    return clip;
}

/// The first joint of the frame before a time within the clip, and the share of the way to the
/// next.
template <class T> std::pair<std::size_t, T> frame_at(T time, std::size_t joints)
{
    const auto frame = static_cast<std::size_t>(time * frame_rate);
    return {frame * joints, time * frame_rate - static_cast<T>(frame)};
}

/// Clips stay within 1e-5 radians of slerp in both precisions, and the peers' nlerp is near that
/// too.
template <class T> void allow_clip_error(Row &row)
{
    row.tolerance = 2e-5 / std::numeric_limits<T>::epsilon();
}

} // namespace bench
