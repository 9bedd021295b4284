#include "core/formats/import/label.h"
#include "core/formats/model_formats.h"
#include "core/formats/models/reading/raw_diagram.h"
#include "core/formats/models/reading/reading.h"

#include <map>
#include <set>

namespace pathfront::inline formats {

using namespace reading;

namespace {

struct SlimBlock {
    bool isState = false;
    int line = 0;
    std::map<std::string, std::string> values;

    std::string required(const std::string& key) {
        if (values[key].empty()) {
            refuseAt(line, std::string(isState ? "this state" : "this transition") + " has no '" + key + "='");
        }
        return values[key];
    }
};

std::vector<SlimBlock> slimBlocks(std::string_view text) {
    std::vector<SlimBlock> blocks;
    std::string* last = nullptr;
    for (const Line& line : linesOf(text)) {
        if (line.text.starts_with('#') || line.text.starts_with("//")) {
            continue;
        }
        requireIntact(line.text, line.number);
        std::string_view rest = line.text;
        const std::string key = inLowerCase(takeWord(rest));
        if (isAnyOf(key, {"state", "transition"}) && rest == ":") {
            blocks.push_back({key == "state", line.number, {}});
            last = nullptr;
        } else if (!blocks.empty() && isAnyOf(key, {"name", "src", "tgt", "event", "cond", "action"}) &&
                   take(rest, "=")) {
            const auto [value, added] = blocks.back().values.try_emplace(key, rest);
            if (!added) {
                refuseAt(line.number, "'" + key + "' is given twice in one block");
            }
            last = key == "cond" || key == "action" ? &value->second : nullptr;
        } else if (last != nullptr && (last->ends_with(';') || last->ends_with(',') || rest.find('=') != 0)) {
            last->append(" ").append(line.text);
        } else {
            refuseAt(line.number, "expected 'State:', 'Transition:' or one of name=, src=, tgt=, event=, cond= and "
                                  "action=, but found " +
                                      cited(line.text));
        }
    }
    return blocks;
}

/// Blocks `State:` and `Transition:` of `key=value` lines.
Chart readSlim(std::string_view bytes) {
    std::vector<SlimBlock> blocks = slimBlocks(decoded(bytes));
    RawDiagram raw;
    std::map<std::string, int> states;
    const auto stateNamed = [&](const std::string& name, const SlimBlock& block) {
        const auto [state, added] = states.try_emplace(name);
        if (added) {
            state->second = raw.addState(name, -1, block.line);
        }
        return state->second;
    };
    for (SlimBlock& block : blocks) {
        if (block.isState) {
            stateNamed(block.required("name"), block);
        }
    }
    std::set<std::string> stored;
    for (SlimBlock& block : blocks) {
        if (block.isState) {
            continue;
        }
        const int source = stateNamed(block.required("src"), block);
        const int target = stateNamed(block.required("tgt"), block);
        ChartTransition& transition = raw.addArrow(source, {target}, block.values["event"], block.line);
        transition.name = block.values["name"];
        transition.guard = block.values["cond"];
        if (!block.values["action"].empty()) {
            transition.actions.push_back({.text = block.values["action"], .line = block.line});
        }
        if (transition.events.empty()) {
            transition.events = {transition.name.empty() ? block.values["src"] + " to " + block.values["tgt"]
                                                         : transition.name};
            raw.remark(block.line, "this transition has no event, so it has an input of its own", transition.name);
        }
        for (const ChartVariable& parameter : transition.parameters) {
            if (stored.insert(parameter.name).second) {
                raw.variables.push_back({.name = parameter.name, .line = block.line});
            }
        }
    }
    if (states.empty()) {
        refuseAt(1, "there is no block 'State:' or 'Transition:'");
    }
    if (states.contains("START")) {
        raw.initial = {states["START"]};
    }
    return finished(std::move(raw));
}

} // namespace

template <>
ModelFormat describeFormat<struct SlimFormat>() {
    return {.name = "slim",
            .title = "SLIM",
            .extensions = {"slim"},
            .signature = R"(^\h*+(?:State|Transition):\s++\w++\h*+=)",
            .read = readSlim};
}

} // namespace pathfront::inline formats
