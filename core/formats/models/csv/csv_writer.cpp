#include "core/formats/models/csv/table.h"
#include "core/formats/models/flattening/flatten.h"
#include "core/formats/models/writing/export_context.h"
#include "core/formats/models/writing/labels.h"
#include "core/io/csv.h"
#include "core/model/print/printer.h"

#include <QString>
#include <fmt/ranges.h>

namespace pathfront::inline formats {
namespace {

std::string tableRow(std::vector<std::string> cells) {
    for (std::string& cell : cells) {
        cell = cell.empty() ? "" : csvCell(cell);
    }
    return fmt::format("{}\r\n", fmt::join(cells, ","));
}

WrittenModel writeFlatCsv(const SyntaxTree& syntax, const Model& model) {
    using namespace writers;
    ExportContext context(syntax, model,
                          {.format = "A transition table", .transitionTags = true, .domains = true, .arrays = true});
    context.remarkOnSpacing();
    for (const State& state : model.states) {
        const QString name = QString::fromStdString(state.name).toLower();
        if (name == "n/a" || std::ranges::none_of(name, [](QChar each) { return each.isLetterOrNumber(); })) {
            context.remark(state,
                           printName(state.name) + " may be taken for a table's mark of a start or a blank cell");
        }
    }
    Labels labels(model);
    // Without the byte-order mark, Excel does not take the file for UTF-8.
    std::string text = "\xEF\xBB\xBF" + tableRow({"Name", "Source", "Event", "Guard", "Action", "Target", "Tags"});
    text += tableRow({"", "[*]", "", "", labels.start(), model.states[model.initial].name, ""});
    for (const Transition* row : context.transitions()) {
        const Transition& transition = *row;
        text += tableRow({transition.name, model.states[transition.source].name, labels.event(transition),
                          labels.guard(transition), labels.action(transition),
                          transition.stays ? "" : model.states[transition.target].name,
                          fmt::to_string(fmt::join(transition.tags, " "))});
    }
    for (const int state : context.looseStates()) {
        text += tableRow({"", model.states[state].name, "", "", "", "", ""});
    }
    return context.finish(std::move(text));
}

} // namespace

WrittenModel writeCsv(const SyntaxTree& syntax, const Model& model) {
    return writtenFlat(syntax, model, true, writeFlatCsv);
}

} // namespace pathfront::inline formats
