#include "core/formats/models/csv/table.h"

#include "core/formats/model_formats.h"
#include "core/formats/models/reading/reading.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <algorithm>
#include <utility>

#include <csv.h>

namespace pathfront::inline formats {
namespace {

constexpr std::size_t kMostTableCells = 5'000'000;

/// People write a set of targets, `{A,B}`, without quotes.
void joinSets(std::vector<std::string>& cells) {
    std::vector<std::string> joined;
    std::optional<std::size_t> open;
    for (std::string& cell : cells) {
        const bool closes = cell.ends_with('}');
        open = cell.size() > 1 && cell.starts_with('{') ? std::optional(joined.size()) : open;
        joined.push_back(std::move(cell));
        if (open && closes) {
            for (std::size_t i = *open + 1; i < joined.size(); ++i) {
                joined[*open] += "," + joined[i];
            }
            joined.resize(*open + 1);
            open.reset();
        }
    }
    cells = std::move(joined);
}

struct Table {
    std::vector<TableRow> rows; ///< those that are not blank
    int brokenLine = 0;         ///< where a quote opens that is never closed, if one does
};

struct TableCollector {
    Table table;
    TableRow row{.line = 1};
    int line = 1;
    std::size_t cells = 0;
    bool lastWasBlank = false;

    static void cell(void* bytes, std::size_t size, void* self) {
        auto& collector = *static_cast<TableCollector*>(self);
        ++collector.cells;
        std::string_view text(static_cast<const char*>(bytes), size);
        collector.line += static_cast<int>(std::ranges::count(text, '\n'));
        // An apostrophe keeps a spreadsheet from taking the text for a formula.
        if (text.size() > 1 && text[0] == '\'' && std::string_view("=+-@\t").find(text[1]) != std::string_view::npos) {
            text.remove_prefix(1);
        }
        collector.row.cells.emplace_back(withoutMargins(reading::withPlainSpaces(text)));
    }

    static void endOfRow(int /*terminator*/, void* self) {
        auto& collector = *static_cast<TableCollector*>(self);
        TableRow row = std::exchange(collector.row, {.line = ++collector.line});
        joinSets(row.cells);
        row.width = row.cells.size();
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
        collector.lastWasBlank = row.cells.empty();
        if (!row.cells.empty()) {
            collector.table.rows.push_back(std::move(row));
        }
    }
};

constexpr std::size_t kTitleRows = 20;

std::span<const TableRow> wholeRows(const Table& table, std::size_t first) {
    if (table.brokenLine > 0) {
        refuseAt(table.brokenLine, "the quote that opens here is never closed");
    }
    return std::span(table.rows).subspan(first);
}

std::optional<Chart> matrixIn(const Table& table) {
    std::size_t widestTitle = 0;
    for (std::size_t header = 0; header < std::min(kTitleRows, table.rows.size()); ++header) {
        if (table.rows[header].cells.size() <= widestTitle) {
            continue;
        }
        widestTitle = table.rows[header].cells.size();
        if (auto chart = readTransitionMatrix(std::span(table.rows).subspan(header))) {
            const auto fitsRowAbove = [&](const TableRow& row) {
                return row.cells.size() <= table.rows[header - 1].cells.size();
            };
            if (header > 0 && table.rows[header - 1].cells.size() > 1 &&
                std::ranges::all_of(wholeRows(table, header + 1), fitsRowAbove)) {
                refuseWideRow(table.rows[header]);
            }
            requireWholeLastRow(wholeRows(table, header));
            return chart;
        }
    }
    return std::nullopt;
}

Chart readGuessedList(const Table& table, const GuessedList& list) {
    const std::span<const TableRow> rows = wholeRows(table, 0);
    Chart chart = readTransitionList(list.header, list.rows);
    chart.remark(list.header.line, list.assumption);
    if (rows.front().line < list.header.line) {
        chart.remark(rows.front().line, "the rows above the table are not read");
    }
    return chart;
}

Table parseTable(std::string_view text, char delimiter) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const auto release = qScopeGuard([&] { csv_free(&parser); });
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser, text.size() + 2);
    TableCollector collector;
    const auto feed = [&](std::string_view part) {
        csv_parse(&parser, part.data(), part.size(), TableCollector::cell, TableCollector::endOfRow, &collector);
        if (collector.cells > kMostTableCells) {
            refuseAt(collector.line, "the table has more than " + std::to_string(kMostTableCells) + " cells");
        }
    };
    // In pieces, since a refusal cannot be thrown through the C library.
    constexpr std::size_t kPiece = 1U << 16U;
    for (std::size_t at = 0; at < text.size(); at += kPiece) {
        feed(text.substr(at, kPiece));
    }
    feed("\n");
    // The last line end has closed every row but one whose quote is still open.
    const int closedAt = collector.line;
    csv_fini(&parser, TableCollector::cell, TableCollector::endOfRow, &collector);
    collector.table.brokenLine = collector.line == closedAt ? 0 : closedAt;
    if (std::vector<TableRow>& rows = collector.table.rows; !rows.empty()) {
        rows.back().ended = text.ends_with('\n') || collector.lastWasBlank;
    }
    return std::move(collector.table);
}

/// A row for each transition, or a matrix of states by events or by states.
Chart readCsv(std::string_view bytes) {
    const std::string text = reading::decoded(bytes);
    std::vector<Table> tables;
    for (const char delimiter : {',', ';', '\t', '|'}) {
        if (text.find(delimiter) == std::string::npos) {
            continue;
        }
        const Table& table = tables.emplace_back(parseTable(text, delimiter));
        for (std::size_t header = 0; header < std::min(kTitleRows, table.rows.size()); ++header) {
            if (isListHeader(table.rows[header])) {
                return readTransitionList(table.rows[header], wholeRows(table, header + 1));
            }
        }
    }
    for (const Table& table : tables) {
        const std::optional<GuessedList> list = guessTransitionList(table.rows);
        if (auto chart = !list || list->mayBeMatrix ? matrixIn(table) : std::nullopt) {
            return std::move(*chart);
        }
        if (list) {
            return readGuessedList(table, *list);
        }
    }
    refuseAt(1, "expected headers such as 'source, event, guard, action, target', or a matrix with a row for each "
                "state and a column for each event or state");
}

} // namespace

int RawTableDiagram::stateNamed(std::string_view name, int line) {
    const QString text = QString::fromStdString(onOneLine(name)).normalized(QString::NormalizationForm_C);
    const auto [found, added] = byName_.try_emplace(text.toStdString());
    if (added) {
        found->second = addState(found->first, -1, line);
        static const QRegularExpression gaps(QStringLiteral("[ ._]"));
        const std::string plain =
            text.normalized(QString::NormalizationForm_KC).toCaseFolded().remove(gaps).toStdString();
        if (const auto [twin, first] = byPlainName_.try_emplace(plain, found->first); !first) {
            remark(line,
                   reading::cited(found->first) + " and " + reading::cited(twin->second) +
                       " look alike, but are read as two states",
                   found->first);
        }
    }
    return found->second;
}

ChartTransition& RawTableDiagram::connect(std::string_view source, std::string_view target, std::string_view label,
                                          int line) {
    if (source == "[*]" && start_ < 0) {
        starts.push_back(start_ = addState("Start", -1, line));
    }
    const int from = source == "[*]" ? start_ : stateNamed(source, line);
    if (target == "[*]" && end_ < 0) {
        end_ = addState("End", -1, line, ChartState::Kind::Final);
    }
    // A scanner's inputs are characters, also those that mean something in a label.
    const bool isSign = label.size() == 1 && label[0] != '\0';
    ChartTransition& arrow =
        addArrow(from, {target == "[*]" ? end_ : stateNamed(target, line)}, isSign ? "" : label, line);
    if (isSign) {
        arrow.events = {std::string(label)};
    }
    return arrow;
}

bool isHeaderOfNotes(std::string_view header) {
    return reading::isAnyOf(header, {"note", "notes", "comments", "description", "remark", "remarks"});
}

bool isEmptyMark(std::string_view cell) {
    return reading::isAnyOf(cell, {"", "-", "--", "---", "\u2013", "\u2014", "/", "n/a", "\u2205"});
}

void refuseWideRow(const TableRow& row) {
    refuseAt(row.line, "this row has more cells than there are headers; quote a cell that holds the separator");
}

void requireWholeLastRow(std::span<const TableRow> rows) {
    const TableRow& last = rows.back();
    if (!last.ended && last.width > 1 && rows.size() > 1 &&
        std::all_of(rows.begin(), rows.end() - 1, [&](const TableRow& row) { return row.width > last.width; })) {
        refuseAt(last.line, "the file ends inside this row, which has fewer cells than the others");
    }
}

template <>
ModelFormat describeFormat<struct CsvFormat>() {
    // A row of plain headings, one of which names the source state.
    constexpr const char* kHeadings = R"((?i)^(?=[\w ",;\t/\\]*+\r?$)(?=(?:[^,;\t\n]*+[,;\t]){2})(?:.*[,;\t])?[ "]*+)"
                                      R"((?:source|src|from|current|state)(?:[ _]?state| ?[/\\] ?\w++)?[ "]*+[,;\t])";
    return {.name = "csv",
            .title = "CSV",
            .extensions = {"csv", "tsv"},
            .signature = kHeadings,
            .read = readCsv,
            .write = writeCsv};
}

} // namespace pathfront::inline formats
