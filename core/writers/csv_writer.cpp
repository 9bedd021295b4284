#include "core/io/csv.h"
#include "core/writers/labels.h"
#include "core/writers/writing.h"

#include <fmt/ranges.h>

namespace pathfront {
namespace {

std::string tableRow(std::vector<std::string> cells) {
    for (std::string& cell : cells) {
        cell = cell.empty() ? "" : csvCell(cell);
    }
    return fmt::format("{}\r\n", fmt::join(cells, ","));
}

} // namespace

WrittenModel writeCsv(const SyntaxTree& syntax, const Model& model) {
    using namespace writers;
    Writing writing(syntax, model, {.format = "A transition table", .domains = true, .arrays = true});
    Labels labels(model);
    // Without the byte-order mark, Excel does not take the file for UTF-8.
    std::string text = "\xEF\xBB\xBF" + tableRow({"Name", "Source", "Event", "Guard", "Action", "Target"});
    text += tableRow({"", "[*]", "", "", labels.start(), model.states[model.initial].name});
    for (const Transition* row : writing.transitions()) {
        const Transition& transition = *row;
        text += tableRow({transition.name, model.states[transition.source].name, labels.event(transition),
                          labels.guard(transition), labels.action(transition), model.states[transition.target].name});
    }
    return writing.finish(std::move(text));
}

} // namespace pathfront
