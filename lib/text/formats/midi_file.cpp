#include "text/formats/midi_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <utility>

#include "core/error.h"
#include "core/parse.h"

namespace wordlaws {
namespace {

class MidiCursor {
 public:
  MidiCursor(std::string_view bytes, std::size_t offset) : bytes_(bytes), offset_(offset) {}

  std::size_t offset() const { return offset_; }
  bool at_end() const { return offset_ == bytes_.size(); }
  Error fault(std::string_view what) const { return Error{fmt::format("byte {}: {}", offset_, what)}; }

  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - offset_) throw fault("the MIDI file is truncated");
    return bytes_.substr((offset_ += size) - size, size);
  }
  std::uint32_t number(std::size_t size) {
    std::uint32_t value = 0;
    for (const char c : take(size)) value = value << 8 | static_cast<unsigned char>(c);
    return value;
  }
  std::uint32_t data_byte() {
    const std::uint32_t value = number(1);
    if (value > 127) throw fault("a data byte is over 127");
    return value;
  }
  // Reads seven bits a byte, for up to four.
  std::uint32_t quantity() {
    std::uint32_t value = 0;
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t byte = number(1);
      value = value << 7 | (byte & 127);
      if (byte < 128) return value;
    }
    throw fault("a number is longer than four bytes");
  }
  // Reads a chunk's length and contents.
  MidiCursor chunk() {
    const std::size_t size = take(number(4)).size();
    return {bytes_.substr(0, offset_), offset_ - size};
  }

 private:
  std::string_view bytes_;
  std::size_t offset_;
};

void read_track(MidiCursor events, int track, std::vector<Note>& notes) {
  constexpr std::uint32_t kAllSoundOff = 120, kAllNotesOff = 123;
  // They are by channel and pitch; the first to start is the first to end.
  std::map<std::uint32_t, std::deque<std::size_t>> sounding;
  std::uint64_t now = 0;
  const auto silence = [&](auto first, auto last) {
    for (auto entry = first; entry != last; ++entry) {
      for (const std::size_t i : entry->second) notes[i].length = now - notes[i].start;
    }
    sounding.erase(first, last);
  };
  std::uint32_t status = 0;
  while (!events.at_end()) {
    now += events.quantity();
    std::uint32_t byte = events.number(1);
    if (byte == 0xFF || byte == 0xF0 || byte == 0xF7) {
      const bool ends_track = byte == 0xFF && events.number(1) == 0x2F;
      events.take(events.quantity());
      if (ends_track) break;
      continue;
    }
    if (byte > 0xF0 || (byte < 128 && status == 0)) throw events.fault("an event has no status that a file may hold");
    if (byte >= 128) status = std::exchange(byte, events.data_byte());  // Otherwise the last status runs on.
    const std::uint32_t kind = status >> 4, velocity = kind == 0xC || kind == 0xD ? 0 : events.data_byte();
    // The changes of mode, from 124 on, end a channel's notes too.
    if (kind == 0xB && (byte == kAllSoundOff || byte >= kAllNotesOff))
      silence(sounding.lower_bound((status & 15) << 8), sounding.lower_bound(((status & 15) + 1) << 8));
    if (kind != 8 && kind != 9) continue;
    auto& open = sounding[(status & 15) << 8 | byte];
    if (kind == 9 && velocity > 0) {
      open.push_back(notes.size());
      notes.push_back({now, 0, track, static_cast<int>(status & 15), static_cast<int>(byte)});
    } else if (!open.empty()) {
      notes[open.front()].length = now - notes[open.front()].start;
      open.pop_front();
    }
  }
  silence(sounding.begin(), sounding.end());
}

bool is_alien_chunk(std::string_view name) {
  return name.size() == 4 && std::all_of(name.begin(), name.end(), is_ascii_letter) && name != "MThd" &&
         name != "RIFF" && name != "MTrk";
}

}  // namespace

MidiFile parse_midi(std::string_view bytes, std::size_t& offset) {
  MidiCursor file(bytes, offset);
  // An RMID file wraps a Standard one in a RIFF chunk, perhaps with others after it.
  std::size_t wrapped_end = 0;
  if (bytes.substr(offset).starts_with("RIFF")) {
    file.take(4);
    wrapped_end = offset + 8 + std::byteswap(file.number(4));
    if (file.take(8) != "RMIDdata") throw file.fault("not a RIFF file of MIDI");
    file.take(4);
  }
  if (file.take(4) != "MThd") throw file.fault("not a Standard MIDI File");
  MidiCursor header = file.chunk();
  if (header.number(2) > 1) throw header.fault("only MIDI formats 0 and 1 are read; save it as one of those");
  const std::uint32_t tracks = header.number(2), division = header.number(2);
  MidiFile midi{division < 0x8000 ? static_cast<int>(division) : 0, {}};
  for (std::uint32_t track = 0; track < tracks;) {
    const bool is_track = file.take(4) == "MTrk";
    const MidiCursor contents = file.chunk();
    if (is_track) read_track(contents, static_cast<int>(track++), midi.notes);
  }
  // Other programs' chunks may follow the last track.
  while (wrapped_end == 0 && is_alien_chunk(bytes.substr(file.offset(), 4))) {
    file.take(4);
    file.chunk();
  }
  offset = std::max(file.offset(), std::min(wrapped_end, bytes.size()));
  return midi;
}

}  // namespace wordlaws
