#include "core/system/logs/row_translator.h"

#include "core/model/input_error.h"
#include "core/system/logs/cell_text.h"

namespace pathfront::inline system {

RowTranslator::RowTranslator(const Model& model, CsvHeader header)
    : header_(std::move(header)), inputs_(model.inputs), outputs_(model.outputs) {}

std::string_view RowTranslator::cellOf(LogField field) const {
    const std::optional<std::size_t> column = header_.columns[field];
    return column && *column < cells_.size() ? cells_[*column] : std::string_view();
}

void RowTranslator::beginField(LogField field) {
    json_.append(json_.empty() ? "{\"" : ",\"").append(kLogFieldNames[static_cast<int>(field)]).append("\":");
}

std::string_view RowTranslator::jsonFor(std::span<const std::string_view> cells) {
    while (!cells.empty() && cells.back().empty()) {
        cells = cells.first(cells.size() - 1);
    }
    if (cells.empty() || std::ranges::equal(cells, header_.headings)) {
        return {};
    }
    if (cells.size() > header_.headings.size()) {
        throw InputError("this row has more cells than there are headings; quote a cell that holds the separator");
    }
    cells_ = cells;
    json_.clear();
    const std::string_view input = cellOf(LogField::Input);
    appendInput(input);
    for (const LogField field : {LogField::Time, LogField::Case, LogField::State}) {
        if (const std::string_view cell = cellOf(field); !cell.empty()) {
            beginField(field);
            field == LogField::State&& cell.starts_with('[') ? appendPlainCell(json_, cell) : appendQuoted(json_, cell);
        }
    }
    if (const std::string_view reset = cellOf(LogField::Reset); !reset.empty()) {
        appendReset(reset);
    }

    // A blank cell says that an input had no outputs. Beside a reset it says nothing.
    const std::string_view outputs = cellOf(LogField::Outputs);
    const bool isStep = !input.empty() && (inputs_.find(input) != nullptr || !equalsIgnoringCase(input, "reset"));
    if (outputs.empty() ? isStep && header_.columns[LogField::Outputs] : outputs != "?") {
        beginField(LogField::Outputs);
        appendOutputsCell(json_, outputs, outputs_);
    } else if (const std::string_view event = cellOf(LogField::Event); input.empty() && !event.empty()) {
        beginField(LogField::Outputs);
        appendEventCell(json_, event, outputs_);
    }
    return json_ += '}';
}

void RowTranslator::appendInput(std::string_view input) {
    std::string_view arguments = cellOf(LogField::Arguments);
    const Signal* signal = inputs_.find(input);
    if (const std::size_t bracket = input.find('(');
        signal == nullptr && arguments.empty() && bracket != std::string_view::npos) {
        arguments = input.substr(bracket);
        input = withoutBlanks(input.substr(0, bracket));
    }
    beginField(LogField::Input);
    appendQuoted(json_, input);
    if (!arguments.empty() && !input.empty()) {
        signal = signal != nullptr ? signal : inputs_.findLoosely(input);
        beginField(LogField::Arguments);
        appendArgumentsCell(json_, arguments,
                            signal != nullptr ? signal->declaredParameters() : std::span<const Field>());
    }
}

void RowTranslator::appendReset(std::string_view reset) {
    const auto isAnyOf = [reset](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, std::bind_front(equalsIgnoringCase, reset));
    };
    beginField(LogField::Reset);
    if (isAnyOf({"true", "yes", "1", "x", "reset"})) {
        json_ += "true";
    } else if (isAnyOf({"false", "no", "0"})) {
        json_ += "false";
    } else {
        appendQuoted(json_, reset);
    }
}

} // namespace pathfront::inline system
