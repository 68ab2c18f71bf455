#include "io/decompress.h"

#include <fmt/format.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#include <boost/iostreams/filter/bzip2.hpp>

#include "core/error.h"
#include "core/parallel.h"

namespace wordlaws {
namespace {

using namespace std::string_view_literals;
constexpr std::streamsize kArchiveBuffer = 1 << 16;

Error damaged_archive(const Stream& stream, std::string_view format) {
  return Error{
      fmt::format("{}: the {} data is truncated or damaged; copy or compress the file again", stream.name(), format)};
}

// The filter is called directly: behind a std::istream its errors would only set a flag.
template <class Filter>
class BoostSource : public Source {
 public:
  template <class... Settings>
  BoostSource(Stream stream, std::string_view format, Settings... settings)
      : device_{std::move(stream)}, format_(format), filter_(settings..., kArchiveBuffer) {}

  std::size_t read(char* out, std::size_t size) override {
    try {
      std::streamsize count = 0;
      while (count == 0) count = filter_.read(device_, out, static_cast<std::streamsize>(size));
      return count < 0 ? 0 : static_cast<std::size_t>(count);
    } catch (const std::ios_base::failure&) {
      throw damaged_archive(device_.stream, format_);
    }
  }

 private:
  struct Device {
    using char_type = char;
    using category = boost::iostreams::source_tag;
    std::streamsize read(char* out, std::streamsize size) {
      const std::size_t count = stream.read(out, static_cast<std::size_t>(size));
      return count == 0 ? -1 : static_cast<std::streamsize>(count);
    }
    Stream stream;
  };

  Device device_;
  std::string_view format_;
  Filter filter_;
};

// Boost's gzip filter refuses the zeros with which tapes and some archives pad a file, as gzip itself does not.
class GzipSource : public Source {
 public:
  explicit GzipSource(Stream stream) : stream_(std::move(stream)) {
    constexpr int kWithGzipHeader = 16;
    if (inflateInit2(&state_, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
  }
  GzipSource(const GzipSource&) = delete;
  ~GzipSource() override { inflateEnd(&state_); }

  std::size_t read(char* out, std::size_t size) override {
    state_.next_out = reinterpret_cast<Bytef*>(out);
    const auto room = state_.avail_out = static_cast<uInt>(std::min<std::size_t>(size, 1 << 30));
    while (state_.avail_out == room) {
      if (state_.avail_in == 0) {
        state_.next_in = reinterpret_cast<Bytef*>(packed_.data());
        state_.avail_in = static_cast<uInt>(stream_.read(packed_.data(), packed_.size()));
        if (state_.avail_in == 0 && member_ended_) break;
      }
      for (; member_ended_ && state_.avail_in > 0 && *state_.next_in == 0; --state_.avail_in) ++state_.next_in;
      if (member_ended_ && state_.avail_in == 0) continue;
      const int status = inflate(&state_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) throw damaged_archive(stream_, "gzip");
      member_ended_ = status == Z_STREAM_END;
      if (member_ended_) inflateReset(&state_);
    }
    return room - state_.avail_out;
  }

 private:
  Stream stream_;
  z_stream state_{};
  Bytes packed_{kArchiveBuffer};
  bool member_ended_ = false;
};

// Boost's xz filter has one thread. This one has several, for a file that xz -T has cut into blocks.
class XzSource : public Source {
 public:
  explicit XzSource(Stream stream) : stream_(std::move(stream)) {
    lzma_mt options{};
    options.flags = LZMA_CONCATENATED;
    options.threads = static_cast<std::uint32_t>(std::min<std::size_t>(thread_count(), 8));
    options.memlimit_threading = 256 << 20;
    options.memlimit_stop = UINT64_MAX;
    if (lzma_stream_decoder_mt(&state_, &options) != LZMA_OK) throw std::bad_alloc();
  }
  XzSource(const XzSource&) = delete;
  ~XzSource() override { lzma_end(&state_); }

  std::size_t read(char* out, std::size_t size) override {
    state_.next_out = reinterpret_cast<std::uint8_t*>(out);
    state_.avail_out = size;
    while (state_.avail_out == size && !ended_) {
      if (state_.avail_in == 0) {
        state_.next_in = reinterpret_cast<const std::uint8_t*>(packed_.data());
        state_.avail_in = stream_.read(packed_.data(), packed_.size());
      }
      const lzma_ret status = lzma_code(&state_, state_.avail_in == 0 ? LZMA_FINISH : LZMA_RUN);
      if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
      ended_ = status == LZMA_STREAM_END;
      if (!ended_ && status != LZMA_OK) throw damaged_archive(stream_, "xz");
    }
    return size - state_.avail_out;
  }

 private:
  Stream stream_;
  lzma_stream state_ = LZMA_STREAM_INIT;
  Bytes packed_{kArchiveBuffer};
  bool ended_ = false;
};

// Boost's zstd filter takes a truncated archive for a whole one.
class ZstdSource : public Source {
 public:
  explicit ZstdSource(Stream stream) : stream_(std::move(stream)) {
    if (!context_) throw std::bad_alloc();
    // Large corpora are often packed with --long=31, whose window takes up to 2 GiB.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, 31);
  }

  std::size_t read(char* out, std::size_t size) override {
    ZSTD_outBuffer output{out, size, 0};
    while (output.pos == 0) {
      if (input_.pos == input_.size) {
        input_ = {packed_.data(), stream_.read(packed_.data(), packed_.size()), 0};
        if (input_.size == 0 && frame_ended_) return 0;
      }
      const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input_);
      if (ZSTD_isError(status) != 0) {
        throw Error(
            fmt::format("{}: zstd: {}; try piping it through zstd -dc", stream_.name(), ZSTD_getErrorName(status)));
      }
      if (input_.size == 0 && output.pos == 0) throw damaged_archive(stream_, "zstd");
      frame_ended_ = status == 0;
    }
    return output.pos;
  }

 private:
  Stream stream_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  Bytes packed_{kArchiveBuffer};
  ZSTD_inBuffer input_{nullptr, 0, 0};
  bool frame_ended_ = false;
};

}  // namespace

Stream decompressed(Stream stream) {
  namespace io = boost::iostreams;
  const std::string_view head = stream.peek(10);
  if (head.starts_with("\x1f\x8b")) return filtered<GzipSource>(std::move(stream));
  // "BZh" could begin a text, so the magic of the first block or of the end mark must follow.
  if (head.starts_with("BZh") && (head.ends_with("1AY&SY") || head.ends_with("\x17\x72\x45\x38\x50\x90"))) {
    return filtered<BoostSource<io::bzip2_decompressor>>(std::move(stream), "bzip2", io::bzip2::default_small);
  }
  if (head.starts_with("\xfd\x37zXZ\0"sv)) return filtered<XzSource>(std::move(stream));
  // A file may begin with any of sixteen kinds of skippable frame, as pzstd's do.
  const bool is_skippable = head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
  if (head.starts_with("\x28\xb5\x2f\xfd") || is_skippable) return filtered<ZstdSource>(std::move(stream));
  return stream;
}

}  // namespace wordlaws
