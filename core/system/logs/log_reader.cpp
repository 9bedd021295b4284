#include "core/system/logs/log_reader.h"

#include "core/model/input_error.h"
#include "core/system/logs/log_result.h"

namespace pathfront::inline system {
namespace {

constexpr const char* kOpenQuote = "a quote in this row is never closed";

bool isLogComment(std::string_view line) {
    return line.starts_with('#') || line.starts_with("//");
}

/// A list with one object on each line is taken as those lines.
std::string_view withoutListMarks(std::string_view line) {
    if (line.starts_with('[') && (line.size() == 1 || withoutBlanks(line.substr(1)).starts_with('{'))) {
        line = withoutBlanks(line.substr(1));
    }
    if (line.ends_with(',') || line.ends_with(']')) {
        const std::string_view before = withoutBlanks(line.substr(0, line.size() - 1));
        return before.empty() || before.ends_with('}') ? before : line;
    }
    return line;
}

} // namespace

void LogReader::add(std::string_view bytes) {
    hasEnded_ = bytes.empty();
    lines_.add(bytes);
}

bool LogReader::next(LogEntry& entry) {
    for (;;) {
        line_ = openRowBytes_ > 0 ? line_ : lines_.number() + 1;
        const std::optional<std::string_view> line = lines_.next();
        if (!line) {
            break;
        }
        const std::string_view json = rows_ ? jsonOfRow(*line) : jsonIn(*line);
        if (json.empty()) {
            continue;
        }
        try {
            parser_.parse(json, entry);
        } catch (const InputError&) {
            if (!simdjson::validate_utf8(json.data(), json.size())) {
                throw InputError("this is not UTF-8 text; save the log as UTF-8");
            }
            if (json == "{") {
                throw InputError("each step must be on one line; jq -c . writes JSON so, and jq -c '.[]' a list");
            }
            throw;
        }
        entry.line = line_;
        return true;
    }
    if (hasEnded_ && openRowBytes_ > 0) {
        throw InputError(kOpenQuote);
    }
    if (hasEnded_ && !isJson_ && !rows_ && titles_ > 0) {
        refuseHeaderless();
    }
    return false;
}

std::string_view LogReader::jsonIn(std::string_view line) {
    const std::string_view text = withoutBlanks(line);
    const std::string_view json = isLogComment(text) ? std::string_view() : withoutListMarks(text);
    isJson_ = isJson_ || (titles_ == 0 && json.starts_with('{'));
    if (isJson_) {
        return json;
    }
    if (std::optional<CsvHeader> header = logHeaderIn(line)) {
        rows_.emplace(header->delimiter);
        translator_.emplace(model_, std::move(*header));
    } else if (!json.empty()) {
        noteTitle(text);
    }
    return {};
}

void LogReader::noteTitle(std::string_view line) {
    constexpr int kMostTitles = 20;
    if (line_ == 1 && line.starts_with("\x1f\x8b")) {
        throw InputError("the log is compressed; unpack it with gunzip or zcat");
    }
    firstTitle_ = titles_ == 0 ? line_ : firstTitle_;
    if (++titles_ > kMostTitles) {
        refuseHeaderless();
    }
}

void LogReader::refuseHeaderless() {
    line_ = firstTitle_;
    throw InputError(
        R"(expected JSON such as {"input": "coin", "outputs": []}, or the CSV headings input,args,outputs)");
}

std::string_view LogReader::jsonOfRow(std::string_view line) {
    if (rows_->addLine(line)) {
        openRowBytes_ = 0;
        return translator_->jsonFor(rows_->cells());
    }
    openRowBytes_ += line.size() + 1;
    if (openRowBytes_ > kLongestLogLine) {
        throw InputError(kOpenQuote);
    }
    return {};
}

} // namespace pathfront::inline system
