// The guard against a file of another format that has been joined to plain text.
#pragma once

#include "io/blocks.h"

namespace wordlaws {

// It is an OpenFile's `check`. A short quotation within a long text passes, as does one that is fenced or introduced.
void refuse_joined_formats(std::string_view block, BlockPlace place);

}  // namespace wordlaws
