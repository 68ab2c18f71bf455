// NumPy's .npy format: the magic, a version, the header's size, and a Python dict with descr, fortran_order and shape.
#pragma once

#include "io/array.h"

namespace wordlaws {

// It refers to `bytes`, which must outlive it. Its functions throw Error if the file is malformed.
class NpyFile {
 public:
  explicit NpyFile(std::string_view bytes);

  // The type is as element_size takes it, or O for pickled objects.
  std::string_view type() const { return type_; }
  std::string_view data() const { return data_; }
  std::vector<std::size_t> shape() const;
  bool is_in_fortran_order() const { return field("'fortran_order': ", ',') == "True"; }
  // The file must hold numbers.
  Array array() const;

 private:
  std::string_view field(std::string_view opening, char closing) const;

  std::string_view header_, data_, type_;
};

}  // namespace wordlaws
