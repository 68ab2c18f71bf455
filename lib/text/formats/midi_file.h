// The notes of a Standard MIDI File. It is parsed here because libsmf aborts on a truncated file, and portSMF crashes
// on a malformed one.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace wordlaws {

struct Note {
  std::uint64_t start, length;  // They are in ticks.
  int track, channel, pitch;
};

struct MidiFile {
  int ticks_per_quarter = 0;  // It is 0 if time is in frames.
  std::vector<Note> notes;
};

// Takes one file from `bytes` at `offset`, and moves that past it. Throws Error with the byte of a fault.
MidiFile parse_midi(std::string_view bytes, std::size_t& offset);

}  // namespace wordlaws
