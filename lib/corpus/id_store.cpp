#include "corpus/id_store.h"

#include "core/context.h"

namespace wordlaws {
namespace {

constexpr std::size_t kPieceOfFile = std::size_t{1} << 16;

}  // namespace

void IdStore::append(std::span<const TypeId> ids) {
  latest_.append(ids);
  if (latest_.size() >= (file_ ? kPieceOfFile : most_in_memory_)) spill();
}

void IdStore::spill() {
  const bool is_first = file_ == nullptr;
  if (is_first) file_ = std::make_unique<TemporaryFile>();
  file_->append({reinterpret_cast<const char*>(latest_.data()), latest_.size() * sizeof(TypeId)});
  spilled_ += latest_.size();
  latest_.clear();
  if (is_first) latest_ = Buffer<TypeId>();
}

void IdStore::read(std::uint64_t begin, std::uint64_t end, const IdConsumer& consume) const {
  for (Buffer<TypeId> piece; begin < std::min(end, spilled_); begin += piece.size()) {
    throw_if_cancelled();
    piece.resize(std::min(std::min(end, spilled_) - begin, kPieceOfFile));
    file_->read(begin * sizeof(TypeId), {reinterpret_cast<char*>(piece.data()), piece.size() * sizeof(TypeId)});
    consume(piece);
  }
  if (begin < end) consume({latest_.data() + (begin - spilled_), end - begin});
}

}  // namespace wordlaws
