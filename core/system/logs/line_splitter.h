#pragma once

#include <QStringDecoder>

#include <optional>
#include <string>
#include <string_view>

namespace pathfront::inline system {

/// Cuts bytes into lines of UTF-8 as they come. They may be UTF-16 or UTF-32 with a byte order mark, and lines may end
/// in LF, CRLF or CR.
class LineSplitter {
public:
    /// Empty at the end.
    void add(std::string_view bytes);

    /// Without its end. It lasts until add(). Throws InputError for one that is too long.
    std::optional<std::string_view> next();

    /// Of the last that next() gave or refused.
    std::int64_t number() const { return number_; }

private:
    std::size_t find(char wanted, std::size_t& known) const;

    std::string text_;
    std::size_t begin_ = 0;
    std::size_t feed_ = 0; ///< there is no LF from begin_ up to here, and no CR up to the next
    std::size_t return_ = 0;
    std::optional<QStringDecoder> decoder_;
    bool knowsEncoding_ = false;
    bool followsReturn_ = false;
    bool hasEnded_ = false;
    std::int64_t number_ = 0;
};

} // namespace pathfront::inline system
