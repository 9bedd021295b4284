#pragma once

#include "tests/speed/measure.h"

#include <functional>

namespace pathfront::speed {

class TimedWindow;

struct WindowCase {
    QString name;
    /// Throws if the window did not do what was asked.
    std::function<Timing(TimedWindow&)> run;
};

std::vector<WindowCase> windowCases();

} // namespace pathfront::speed
