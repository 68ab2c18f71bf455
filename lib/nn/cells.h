// The table of recurrent cells. Each has its arithmetic in cells/NAME-inl.h, which the build finds by itself.
#pragma once

#include <array>
#include <string_view>

namespace wordlaws::nn {

// A step works on four blocks of `hidden` values. The recurrent product of gate g is added to block g.
inline constexpr int kCellBlocks = 4;

struct CellType {
  std::string_view name;                       // It is the option's value, and the name of the module in PyTorch.
  int gates;                                   // The weights have this many blocks of rows.
  std::array<int, kCellBlocks> block_of_gate;  // The input product of each gate is added to this block.
  bool has_memory;                             // Without a memory of its own, a cell remembers its state, in f32.
};

inline constexpr std::array kCells{
    CellType{.name = "lstm", .gates = 4, .block_of_gate = {0, 1, 2, 3}, .has_memory = true},
    CellType{.name = "gru", .gates = 3, .block_of_gate = {0, 1, 3}, .has_memory = false},
};

// A place in kCells.
enum class CellKind : int {};

constexpr CellKind cell_named(std::string_view name) {
  int place = 0;
  while (kCells.at(place).name != name) ++place;
  return CellKind{place};
}
constexpr const CellType& cell_type(CellKind kind) { return kCells.at(static_cast<int>(kind)); }

// Chooses a cell's functions among their overloads.
template <CellKind kKind>
struct Cell {
  static constexpr int kGates = cell_type(kKind).gates;
  static constexpr bool kHasMemory = cell_type(kKind).has_memory;
};

}  // namespace wordlaws::nn
