#pragma once

#include <stdexcept>
#include <string>

namespace pathfront::inline model {

/// Something that the user gave cannot be used. The message is for them, and names the place and the cause.
class InputError : public std::runtime_error {
public:
    /// The message is "file:12: cause", which editors follow, or "line 12: cause" without a file. Line 0 is none.
    explicit InputError(const std::string& cause, int line = 0, const std::string& file = {});

    int line() const { return line_; }

    std::string cause() const { return what() + causeStart_; }

    /// The same error, for a caller that knows which file was being read.
    InputError inFile(const std::string& file) const { return InputError(cause(), line_, file); }

private:
    int line_;
    std::size_t causeStart_;
};

} // namespace pathfront::inline model
