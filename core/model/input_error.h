#pragma once

#include <stdexcept>

namespace pathfront::inline model {

/// Something that the user gave cannot be used. The message is for them, and names the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace pathfront::inline model
