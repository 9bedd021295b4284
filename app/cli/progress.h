#pragma once

#include <string_view>

namespace pathfront::cli {

/// From this call on, Ctrl-C and a request to terminate only set interrupted(), so that results can still be written.
void catchInterrupts();
bool interrupted();

/// A line on standard error that redraws itself and is erased at the end. Anywhere but on a terminal it shows nothing.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(double fraction, std::string_view status) const;

private:
    bool visible_;
};

} // namespace pathfront::cli
