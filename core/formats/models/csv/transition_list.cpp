#include "core/formats/models/csv/table.h"
#include "core/formats/models/reading/reading.h"

#include <QString>

#include <algorithm>
#include <array>
#include <utility>

namespace pathfront::inline formats {

using namespace reading;

ListColumn meaningOfHeader(std::string_view header) {
    std::string key = inLowerCase(header.substr(0, header.find('(')));
    std::erase_if(key, [](char byte) { return byte < 'a' || byte > 'z'; });
    if (isAnyOf(key, {"name", "id", "transition", "transitionid", "transitionname"})) {
        return ListColumn::Name;
    }
    if (isAnyOf(key, {"state", "states", "status", "statename", "stateid"})) {
        return ListColumn::Source;
    }
    if (isAnyOf(key, {"currentsymbol", "readsymbol"})) {
        return ListColumn::Event;
    }
    if (isAnyOf(key, {"nextsymbol", "newsymbol", "writesymbol", "write"})) {
        return ListColumn::Output;
    }
    for (const std::string_view filler : {"name", "id", "state", "status", "node", "symbol", "s"}) {
        if (key.ends_with(filler) && key != "previous") {
            key.resize(key.size() - filler.size());
        }
    }
    for (const std::string_view filler : {"state", "transition"}) {
        key.erase(0, key.starts_with(filler) ? filler.size() : 0);
    }
    if (isAnyOf(key, {"source", "src", "from", "current", "curr", "cur", "present", "start", "starting", "origin",
                      "old", "previous", "prev", "before"})) {
        return ListColumn::Source;
    }
    if (isAnyOf(key, {"target", "tgt", "to", "next", "new", "destination", "dest", "dst", "end", "ending", "resulting",
                      "goto", "after", "successor"})) {
        return ListColumn::Target;
    }
    if (isAnyOf(key, {"event", "input", "trigger", "on", "signal", "stimulu", "label", "inputevent", "eventtrigger",
                      "triggerevent", "eventinput", "inputtrigger", "command", "message"}) ||
        isAnyOf(header, {"symbol", "read", "char", "character"})) {
        return ListColumn::Event;
    }
    if (isAnyOf(key, {"guard", "condition", "cond", "if", "when", "guardcondition", "precondition"})) {
        return ListColumn::Guard;
    }
    if (isAnyOf(key, {"action", "effect", "do", "actionoutput", "outputaction", "sideeffect"})) {
        return ListColumn::Action;
    }
    if (isAnyOf(key, {"output", "response", "expectedoutput"})) {
        return ListColumn::Output;
    }
    return isAnyOf(key, {"tag", "requirement", "req"}) ? ListColumn::Tags : ListColumn::Other;
}

namespace {

/// Spreadsheets curl the quotes that people type. Beside straight ones, curly quotes are meant.
std::string withStraightQuotes(std::string_view code) {
    QString text = QString::fromUtf8(QByteArrayView(code));
    if (!text.contains(u'"')) {
        text.replace(u'\u201C', u'"').replace(u'\u201D', u'"').replace(u'\u201E', u'"');
    }
    return text.toStdString();
}

class ListReader {
public:
    explicit ListReader(const TableRow& header) : header_(header) {
        columns_.fill(-1);
        for (int i = 0; i < std::ssize(header.cells); ++i) {
            const ListColumn meaning = meaningOfHeader(header.cells[i]);
            if (meaning != ListColumn::Other && column(meaning) < 0) {
                columns_[static_cast<std::size_t>(meaning)] = i;
            }
        }
        for (int i = 0; i < std::ssize(header.cells); ++i) {
            const std::string& heading = header.cells[i];
            if (heading.empty() || std::ranges::count(columns_, i) > 0) {
                continue;
            }
            if (column(ListColumn::Event) < 0 && i > column(ListColumn::Source) && i < column(ListColumn::Target) &&
                !isHeaderOfNotes(heading)) {
                columns_[static_cast<std::size_t>(ListColumn::Event)] = i;
                raw_.remark(header.line, "the column " + cited(heading) + " is read as the events");
            } else {
                raw_.remark(header.line, "the column " + cited(heading) + " is not read");
            }
        }
    }

    int column(ListColumn meaning) const { return columns_[static_cast<std::size_t>(meaning)]; }

    Chart read(std::span<const TableRow> rows) && {
        for (const TableRow& row : rows) {
            if (row.cells != header_.cells) {
                readRow(row);
            }
        }
        if (raw_.transitions.empty()) {
            refuseAt(header_.line, "there is no transition under these headers");
        }
        requireWholeLastRow(rows);
        checkLastTarget(rows);
        return finished(std::move(raw_));
    }

private:
    std::string_view cell(const TableRow& row, ListColumn meaning) const {
        const std::string_view text = row.at(column(meaning));
        const bool mayBeSymbol = meaning == ListColumn::Event && text == "/";
        return isEmptyMark(text) && !mayBeSymbol ? std::string_view() : text;
    }

    bool hasAnyOf(const TableRow& row, std::initializer_list<ListColumn> meanings) const {
        return std::ranges::any_of(meanings, [&](ListColumn meaning) { return !cell(row, meaning).empty(); });
    }

    /// A file that was cut short must not give a transition that stays, or one to half a name.
    void checkLastTarget(std::span<const TableRow> rows) {
        const TableRow& last = rows.back();
        const int target = column(ListColumn::Target);
        const auto lacksTarget = [&](const TableRow& row) { return row.width > 1 && row.at(target).empty(); };
        const bool stopsAtTarget = std::cmp_less_equal(last.width, target + (last.ended ? 0 : 1));
        if (stopsAtTarget && lacksTarget(last) && std::none_of(rows.begin(), rows.end() - 1, lacksTarget)) {
            refuseAt(last.line, "the file ends before this row's target; write '-' for a transition that stays");
        }
        const ChartState& newest = raw_.states.back();
        const auto extendsIt = [&](const ChartState& state) {
            return &state != &newest && state.name.starts_with(newest.name);
        };
        if (stopsAtTarget && newest.line == last.line && std::ranges::any_of(raw_.states, extendsIt)) {
            raw_.remark(last.line,
                        "the file may be cut short: its last word, " + cited(newest.name) +
                            ", is the start of another state's name",
                        newest.name);
        }
    }

    /// As under merged cells: a blank source is the one above, and so are the blank cells that lead such a row.
    void continueAbove(TableRow& row) {
        row.cells.resize(header_.cells.size());
        if (!row.at(column(ListColumn::Source)).empty()) {
            return;
        }
        if (above_.cells.empty()) {
            refuseAt(row.line, "this row has no source state, and there is none above it");
        }
        for (int i = 0; i < std::ssize(row.cells) && (row.cells[i].empty() || i < column(ListColumn::Source)); ++i) {
            if (row.cells[i].empty() && i != column(ListColumn::Name)) {
                row.cells[i] = above_.cells[i];
                const bool groupsRows = i == column(ListColumn::Source) || i == column(ListColumn::Event);
                if (!groupsRows && !row.cells[i].empty() && std::ranges::count(columns_, i) > 0) {
                    raw_.remark(row.line, "the blank under " + cited(header_.cells[i]) + " is read as " +
                                              cited(row.cells[i]) + ", from the row above; write '-' for none");
                }
            }
        }
        row.cells[column(ListColumn::Source)] = above_.at(column(ListColumn::Source));
    }

    void readRow(TableRow row) {
        using enum ListColumn;
        if (row.cells.size() > header_.cells.size()) {
            refuseWideRow(row);
        }
        const bool isTransition = hasAnyOf(row, {Target, Event, Guard, Action, Output});
        if (row.cells.size() == 1 && column(Source) != 0 && column(Target) != 0) {
            raw_.remark(row.line, "the row " + cited(row.at(0)) + " holds no transition");
            return;
        }
        if (!isTransition && !hasAnyOf(row, {Source})) {
            return;
        }
        continueAbove(row);
        above_ = row;
        if (!isTransition) {
            raw_.remark(row.line, "the row " + cited(cell(row, Source)) + " holds no transition");
            return;
        }
        const std::string_view source = row.at(column(Source));
        const std::string_view target = cell(row, Target);
        if (target.empty()) {
            raw_.remark(row.line, "this row has no target, so it stays in " + cited(source));
        }
        for (const ListColumn meaning : {Guard, Action, Output, Name, Tags}) {
            requireIntact(cell(row, meaning), row.line);
        }
        ChartTransition& transition =
            raw_.connect(source, target.empty() ? source : target, cell(row, Event), row.line);
        transition.targets.resize(target.empty() ? 0 : 1);
        transition.name = cell(row, Name);
        if (std::string_view guard = cell(row, Guard); !guard.empty()) {
            if (guard.starts_with('[') && findOutside(guard, "]", 1) == guard.size() - 1) {
                guard = guard.substr(1, guard.size() - 2);
            }
            transition.guard = transition.guard.empty() ? std::string(guard)
                                                        : "(" + transition.guard + ") && (" + std::string(guard) + ")";
        }
        transition.guard = withStraightQuotes(transition.guard);
        for (const ListColumn meaning : {Action, Output}) {
            if (const std::string_view text = cell(row, meaning); !text.empty()) {
                const bool isName = meaning == Output && text.find_first_of("(=;") == std::string_view::npos;
                transition.actions.push_back({.kind = isName ? ChartAction::Kind::Output : ChartAction::Kind::Code,
                                              .text = withStraightQuotes(text),
                                              .line = row.line});
            }
        }
        for (const std::string_view tag : splitOutside(cell(row, Tags), ",; \n")) {
            transition.tags.emplace_back(tag.substr(tag.starts_with('@') ? 1 : 0));
        }
    }

    const TableRow& header_;
    std::array<int, static_cast<std::size_t>(ListColumn::Other)> columns_{};
    RawTableDiagram raw_;
    TableRow above_;
};

} // namespace

bool isListHeader(const TableRow& row) {
    const ListReader reader(row);
    return reader.column(ListColumn::Source) >= 0 && reader.column(ListColumn::Target) >= 0;
}

Chart readTransitionList(const TableRow& header, std::span<const TableRow> rows) {
    return ListReader(header).read(rows);
}

} // namespace pathfront::inline formats
