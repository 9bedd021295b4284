// SCRIPT has the replies to `go`, such as `id:7 last:7|!id:8`. What has a `!` is said unasked, a `~` later.
#pragma once

#include "pathfront_values.h"

#include <cstdlib>

namespace choices_tests {

using namespace pathfront_values;

class Adapter {
public:
    Outputs reset() {
        script_.str(std::getenv("SCRIPT"));
        return {};
    }

    std::string state() { return ""; }

    Outputs onGo() {
        std::string line;
        std::getline(script_, line, '|');
        std::istringstream words(line);
        Outputs outputs;
        std::string name;
        for (int number = 0; std::getline(words >> std::ws, name, ':') && words >> number;) {
            if (name[0] == '!') {
                Unasked::tell(output(name.substr(1), number));
            } else if (name[0] == '~') {
                std::thread([given = output(name.substr(1), number)] {
                    std::this_thread::sleep_for(std::chrono::milliseconds(10));
                    Unasked::tell(given);
                }).detach();
            } else {
                outputs.push_back(output(name, number));
            }
        }
        return outputs;
    }

    Outputs onIdle() { return {}; }

private:
    std::istringstream script_;
};

} // namespace choices_tests
