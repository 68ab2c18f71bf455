// Notes as tokens, such as C#4:3/8.
#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "io/filter.h"
#include "text/formats/format.h"
#include "text/formats/midi_file.h"

namespace wordlaws {
namespace {

// These are the plain, dotted and triplet values from a 64th note to a longa, as fractions of a whole note.
class NoteValues {
 public:
  NoteValues() {
    constexpr int kWhole = 384;
    std::vector<int> values;
    for (int plain = kWhole / 64; plain <= 4 * kWhole; plain *= 2)
      values.insert(values.end(), {plain, plain * 3 / 2, plain * 2 / 3});
    std::sort(values.begin(), values.end());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const int common = std::gcd(values[i], kWhole);
      names_.push_back(fmt::format(":{}/{}", values[i] / common, kWhole / common));
      if (i > 0) borders_.push_back(std::sqrt(values[i - 1] * values[i]) / kWhole);
    }
  }

  // Returns the nearest by ratio.
  const std::string& name_of(double wholes) const {
    return names_[std::lower_bound(borders_.begin(), borders_.end(), wholes) - borders_.begin()];
  }

 private:
  std::vector<std::string> names_;
  std::vector<double> borders_;
};

class MidiReader : public Filter {
 public:
  MidiReader(Stream stream, const CorpusOptions& options)
      : Filter(std::move(stream)),
        pitch_only_(options.format_options.contains("pitch-only")),
        time_order_(options.format_options.contains("time-order")),
        drums_(options.format_options.contains("drums")) {}

 private:
  bool produce(Bytes& out) override {
    // It is read whole, since its parts are sorted.
    constexpr std::size_t kLargest = std::size_t{8} << 20;
    const std::string_view bytes = input().peek(kLargest + 1);
    try {
      if (bytes.size() > kLargest) throw Error("a MIDI file of over 8 MiB; give its pieces as separate files");
      write_notes(parse_midi(bytes, offset_), out);
    } catch (const Error& error) {
      throw Error(input().name() + ": " + error.what());
    }
    // Old files are often padded.
    offset_ = bytes.find_first_not_of(std::string_view("\0\x1a\r\n", 4), offset_);
    return offset_ != std::string_view::npos;
  }

  void write_notes(MidiFile midi, Bytes& out) const {
    constexpr int kDrumChannel = 9;
    constexpr std::array kNames{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    static const NoteValues values;
    static const auto pitches = [&] {
      std::array<std::string, 128> names;
      for (int pitch = 0; pitch < 128; ++pitch)
        names.at(pitch) = fmt::format("{}{}", kNames.at(pitch % 12), pitch / 12 - 1);
      return names;
    }();
    if (midi.ticks_per_quarter == 0 && !pitch_only_)
      throw Error("its time is not in beats, so its notes have no values; use --pitch-only");
    std::stable_sort(midi.notes.begin(), midi.notes.end(), [&](const Note& a, const Note& b) {
      if (time_order_) return std::tie(a.start, a.pitch) < std::tie(b.start, b.pitch);
      return std::tie(a.track, a.channel, a.start, a.pitch) < std::tie(b.track, b.channel, b.start, b.pitch);
    });
    for (const Note& note : midi.notes) {
      if (note.channel == kDrumChannel && !drums_) continue;
      out.append(pitches.at(note.pitch));
      if (!pitch_only_) out.append(values.name_of(static_cast<double>(note.length) / 4 / midi.ticks_per_quarter));
      out.push_back('\n');
    }
  }

  bool pitch_only_, time_order_, drums_;
  std::size_t offset_ = 0;
};

Evidence recognise_midi(const Head& head) {
  const bool is_wrapped = head.bytes.starts_with("RIFF") && head.bytes.find("RMID") == 8;
  return is_wrapped || head.bytes.starts_with(std::string_view("MThd\0", 5)) ? Evidence::kSignature : Evidence::kNone;
}

OpenFile open_midi(Opening& file) { return {filtered<MidiReader>(std::move(file.text.stream), file.options)}; }

}  // namespace

const Format& midi_format() {
  static const Format format{.name = "midi",
                             .extensions = ".mid .midi .rmi ",
                             .recognise = recognise_midi,
                             .may_be_binary = true,
                             .options = {{.name = "pitch-only", .help = "notes without their lengths"},
                                         {.name = "time-order", .help = "notes in time, not part by part"},
                                         {.name = "drums", .help = "keep the drums"}},
                             .open = open_midi};
  return format;
}

}  // namespace wordlaws
