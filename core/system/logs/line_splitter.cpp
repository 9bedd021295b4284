#include "core/system/logs/line_splitter.h"

#include "core/model/input_error.h"
#include "core/system/logs/log_result.h"

#include <fmt/format.h>

namespace pathfront::inline system {

void LineSplitter::add(std::string_view bytes) {
    constexpr std::size_t kLongestMark = 4;
    hasEnded_ = bytes.empty();
    text_.erase(0, begin_);
    feed_ -= std::min(feed_, begin_);
    return_ -= std::min(return_, begin_);
    begin_ = 0;
    text_ += decoder_ ? QString((*decoder_)(QByteArrayView(bytes))).toStdString() : bytes;
    if (!knowsEncoding_ && (hasEnded_ || text_.size() >= kLongestMark)) {
        knowsEncoding_ = true;
        const auto encoding = QStringConverter::encodingForData(QByteArrayView(text_));
        if (encoding && encoding != QStringConverter::Utf8) {
            text_ = QString(decoder_.emplace(*encoding)(QByteArrayView(text_))).toStdString();
        }
    }
}

std::size_t LineSplitter::find(char wanted, std::size_t& known) const {
    known = std::max(known, begin_);
    if (known < text_.size() && text_[known] != wanted) {
        known = std::min(text_.find(wanted, known), text_.size());
    }
    return known;
}

std::optional<std::string_view> LineSplitter::next() {
    constexpr std::string_view kByteOrderMark = "\uFEFF";
    if (!knowsEncoding_) {
        return std::nullopt;
    }
    if (followsReturn_ && begin_ < text_.size()) {
        begin_ += text_[begin_] == '\n' ? 1 : 0;
        followsReturn_ = false;
    }
    const std::size_t end = std::min(find('\n', feed_), find('\r', return_));
    if (end - begin_ > kLongestLogLine) {
        ++number_;
        throw InputError(fmt::format("the line is longer than the limit of {} MiB", kLongestLogLine >> 20U));
    }
    if (end == text_.size() && (!hasEnded_ || end == begin_)) {
        return std::nullopt;
    }
    const std::string_view line = std::string_view(text_).substr(begin_, end - begin_);
    followsReturn_ = end < text_.size() && text_[end] == '\r';
    begin_ = std::min(end + 1, text_.size());
    ++number_;
    // Logs that have been joined have a mark in the middle too.
    return line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

} // namespace pathfront::inline system
