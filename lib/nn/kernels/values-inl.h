// A row of a Matrix in either precision, and the row that a kernel is run on. Each back end's row type includes this.

struct Values {
  char* address = nullptr;
  bool is_half = false;
};

WL_INLINE Values operator+(Values values, int columns) {
  return {values.address + columns * (values.is_half ? 2 : 4), values.is_half};
}
WL_INLINE Values values_at(const Matrix& matrix, int row) {
  return {matrix.address(row), matrix.precision == Precision::kBf16};
}

struct Row {
  int index, local_index;
  WL_INLINE Values own(const Matrix& matrix) const { return values_at(matrix, matrix.local ? local_index : index); }
};
