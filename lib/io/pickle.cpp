// The opcodes are those of Python's pickletools, protocols 2 to 4.
#include "io/pickle.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include <bit>

#include "core/error.h"

namespace wordlaws {
namespace {

constexpr std::array<std::string_view, 19> kKnownNames{"numpy.core.multiarray scalar",
                                                       "numpy._core.multiarray scalar",
                                                       "numpy.core.multiarray _reconstruct",
                                                       "numpy._core.multiarray _reconstruct",
                                                       "numpy ndarray",
                                                       "numpy dtype",
                                                       "egg.core.interaction Interaction",
                                                       "torch._utils _rebuild_tensor_v2",
                                                       "collections OrderedDict",
                                                       "torch FloatStorage",
                                                       "torch DoubleStorage",
                                                       "torch LongStorage",
                                                       "torch IntStorage",
                                                       "torch ShortStorage",
                                                       "torch CharStorage",
                                                       "torch ByteStorage",
                                                       "torch BoolStorage",
                                                       "torch HalfStorage",
                                                       "torch BFloat16Storage"};

Error unexpected_content() { return Error{"the pickle does not hold what this kind of file does"}; }

class Machine {
 public:
  Machine(std::string_view bytes, std::deque<Pickled>& values) : all_(bytes), rest_(bytes), values_(values) {}

  const Pickled* run() {
    for (char opcode = 0; (opcode = take(1)[0]) != '.';) {
      if (!push_value(opcode) && !combine(opcode))
        throw fault(fmt::format("opcode 0x{:02x} is not one that we read", static_cast<unsigned char>(opcode)));
    }
    return pop();
  }

 private:
  Error fault(std::string_view what) const {
    return Error{fmt::format("at byte {} of the pickle: {}", all_.size() - rest_.size(), what)};
  }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw fault("it is truncated");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t take_number(std::uint64_t size) {
    std::uint64_t number = 0;
    if (size > sizeof number) throw fault("a number is too large");
    take(size).copy(reinterpret_cast<char*>(&number), size);
    return number;
  }
  std::string_view take_line() {
    const std::string_view line = take(rest_.find('\n'));
    take(1);
    return line;
  }

  Pickled& push(Pickled value) { return *stack_.emplace_back(&values_.emplace_back(std::move(value))); }
  Pickled& top() {
    if (stack_.size() <= (marks_.empty() ? 0 : marks_.back())) throw fault("its stack is empty");
    return *stack_.back();
  }
  Pickled* pop() {
    Pickled* const value = &top();
    stack_.pop_back();
    return value;
  }
  std::vector<const Pickled*> pop_items(std::size_t count) {
    std::vector<const Pickled*> items(count);
    for (std::size_t i = count; i-- > 0;) items[i] = pop();
    return items;
  }
  std::vector<const Pickled*> pop_to_mark() {
    if (marks_.empty()) throw fault("a mark is missing");
    auto items = pop_items(stack_.size() - marks_.back());
    marks_.pop_back();
    return items;
  }

  void push_number(std::uint64_t bits) { push({Pickled::kNumber, static_cast<std::int64_t>(bits)}); }
  void push_name(std::string_view module, std::string_view name) {
    if (!std::ranges::contains(kKnownNames, fmt::format("{} {}", module, name))) {
      throw fault(in_quotes(fmt::format("{}.{}", module, name)) +
                  " is not a name that we read; nothing in the file was run");
    }
    push({Pickled::kName, 0, name});
  }
  void recall(std::uint64_t key) {
    const auto found = memo_.find(key);
    if (found == memo_.end()) throw fault("it refers to nothing");
    stack_.push_back(found->second);
  }
  void extend(const std::vector<const Pickled*>& items) {
    top().items.insert(top().items.end(), items.begin(), items.end());
  }

  bool push_value(char opcode) {
    switch (opcode) {
      case 'N':
        push({});
        break;
      case '\x88':
        push_number(1);
        break;  // This is NEWTRUE.
      case '\x89':
        push_number(0);
        break;  // This is NEWFALSE.
      case 'K':
        push_number(take_number(1));
        break;
      case 'M':
        push_number(take_number(2));
        break;
      case 'J':
        push_number(static_cast<std::uint64_t>(static_cast<std::int32_t>(take_number(4))));
        break;
      case '\x8a':
        push_number(take_number(take_number(1)));
        break;  // This is LONG1, for a size of 2^31 or more.
      case 'G':
        push({Pickled::kReal, static_cast<std::int64_t>(std::byteswap(take_number(8)))});
        break;
      case 'C':  // This is SHORT_BINBYTES.
      case '\x8c':
        push({Pickled::kText, 0, take(take_number(1))});
        break;
      case 'B':  // This is BINBYTES.
      case 'X':
        push({Pickled::kText, 0, take(take_number(4))});
        break;
      case ')':
      case ']':
        push({Pickled::kSequence});
        break;
      case '}':
        push({Pickled::kDict});
        break;
      case 'h':
        recall(take_number(1));
        break;
      case 'j':
        recall(take_number(4));
        break;
      case 'c': {  // This is GLOBAL.
        const std::string_view module = take_line();
        push_name(module, take_line());
        break;
      }
      default:
        return false;
    }
    return true;
  }

  bool combine(char opcode) {
    switch (opcode) {
      case '\x80':
        take(1);
        break;  // This is PROTO.
      case '\x95':
        take(8);
        break;  // This is FRAME.
      case '(':
        marks_.push_back(stack_.size());
        break;
      case 'q':
        memo_[take_number(1)] = &top();
        break;
      case 'r':
        memo_[take_number(4)] = &top();
        break;
      case '\x94':
        memo_.emplace(memo_.size(), &top());
        break;  // This is MEMOIZE.
      case 't':
        push({Pickled::kSequence, 0, {}, pop_to_mark()});
        break;
      case '\x85':  // These are TUPLE1 to TUPLE3.
      case '\x86':
      case '\x87':
        push({Pickled::kSequence, 0, {}, pop_items(static_cast<std::size_t>(opcode - '\x84'))});
        break;
      case 'a':
        extend(pop_items(1));
        break;
      case 's':
        extend(pop_items(2));
        break;
      case 'e':  // This is APPENDS.
      case 'u':
        extend(pop_to_mark());
        break;
      case 'Q':
        push({Pickled::kReference, 0, {}, {}, pop()});
        break;
      case 'b': {  // This is BUILD.
        const Pickled* const state = pop();
        top().state = state;
        break;
      }
      case '\x93': {  // This is STACK_GLOBAL.
        const auto parts = pop_items(2);
        push_name(parts[0]->text, parts[1]->text);
        break;
      }
      case '\x81':  // This is NEWOBJ.
      case 'R': {
        const auto call = pop_items(2);
        if (call[1]->items.size() > 8) throw fault("a call has too many arguments");
        push({Pickled::kCall, 0, call[0]->expect(Pickled::kName).text, call[1]->items});
        break;
      }
      default:
        return false;
    }
    return true;
  }

  std::string_view all_, rest_;
  std::deque<Pickled>& values_;
  std::vector<Pickled*> stack_;
  std::vector<std::size_t> marks_;
  std::unordered_map<std::uint64_t, Pickled*> memo_;
};

}  // namespace

const Pickled& Pickled::expect(Kind expected) const {
  if (kind != expected) throw unexpected_content();
  return *this;
}

const Pickled& Pickled::operator[](std::size_t i) const {
  if (i >= items.size()) throw unexpected_content();
  return *items[i];
}

const Pickled& Pickled::built_with() const {
  if (state == nullptr) throw unexpected_content();
  return *state;
}

double Pickled::real() const {
  return kind == kReal ? std::bit_cast<double>(number) : static_cast<double>(expect(kNumber).number);
}

std::size_t Pickled::count() const {
  if (expect(kNumber).number < 0) throw unexpected_content();
  return static_cast<std::size_t>(number);
}

std::vector<std::size_t> Pickled::counts() const {
  std::vector<std::size_t> values;
  for (const Pickled* item : expect(kSequence).items) values.push_back(item->count());
  return values;
}

const Pickled* Pickled::find(std::string_view key) const {
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
    if (items[i]->text == key && items[i + 1]->kind != kNone) return items[i + 1];
  }
  return nullptr;
}

Pickle::Pickle(std::string_view bytes) : root_(Machine(bytes, values_).run()) {}

}  // namespace wordlaws
