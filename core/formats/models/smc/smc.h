#pragma once

#include "core/formats/model_formats.h"

#include <string_view>

namespace pathfront::inline formats {

struct SmcTransition {
    std::string event;
    std::vector<ChartVariable> parameters;
    std::string guard;
    std::string target; ///< empty for `nil`
    std::string pushed;
    bool pops = false;
    std::vector<std::string> popped; ///< the event of a `pop`, then its arguments
    std::vector<ChartAction> actions;
    int line = 0;
};

struct SmcState {
    std::string map;
    std::string name;
    std::vector<ChartAction> entry;
    std::vector<ChartAction> exit;
    std::vector<SmcTransition> transitions;
    int line = 0;
};

struct SmcFile {
    std::string className;
    std::string start;
    int startLine = 0;
    std::vector<SmcState> states;
};

SmcFile parseSmc(std::string_view text);

WrittenModel writeSmc(const SyntaxTree& syntax, const Model& model);

} // namespace pathfront::inline formats
