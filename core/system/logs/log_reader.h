#pragma once

#include "core/system/logs/entry_parser.h"
#include "core/system/logs/line_splitter.h"
#include "core/system/logs/row_translator.h"

namespace pathfront::inline system {

/// Reads a log as its bytes come. The first lines tell whether it is JSON or CSV. The machine must outlive it.
class LogReader {
public:
    explicit LogReader(const Machine& machine) : model_(machine.model()), parser_(machine) {}

    /// Empty at the end.
    void add(std::string_view bytes);

    /// False if that needs more bytes. The entry's JSON lasts until the next call. Throws InputError for a bad line.
    bool next(LogEntry& entry);

    /// Where the last entry or bad line begins.
    std::int64_t line() const { return line_; }

private:
    std::string_view jsonIn(std::string_view line);
    std::string_view jsonOfRow(std::string_view line);
    void noteTitle(std::string_view line);
    [[noreturn]] void refuseHeaderless();

    const Model& model_;
    LineSplitter lines_;
    EntryParser parser_;
    bool isJson_ = false;
    std::optional<CsvRows> rows_;
    std::optional<RowTranslator> translator_;
    std::int64_t line_ = 0;
    std::size_t openRowBytes_ = 0; ///< of a row whose quote is still open
    std::int64_t firstTitle_ = 0;  ///< the line's number
    int titles_ = 0;
    bool hasEnded_ = false;
};

} // namespace pathfront::inline system
