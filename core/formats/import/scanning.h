#pragma once

#include <QRegularExpression>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Finding the parts of text that may be code in some dialect, or prose.

namespace pathfront::inline formats {

std::string_view withoutMargins(std::string_view text);
/// Changes only ASCII letters.
std::string inLowerCase(std::string_view text);
/// With each run of spaces and line ends as one space, and none at either end.
std::string onOneLine(std::string_view text);
QString withMatchesReplaced(const QString& text, const QRegularExpression& pattern,
                            const std::function<QString(const QRegularExpressionMatch&)>& replacement);

/// Just past the string that starts at `at`, or `at` itself if none does. The mark in "user's" starts none.
std::size_t endOfQuoted(std::string_view text, std::size_t at);
/// What a string in either kind of quotes stands for.
std::string withoutQuotes(std::string_view quoted);

/// The first of `wanted`, from `from` on, that is in no string and no bracket opened since then; or npos.
std::size_t findOutside(std::string_view text, std::string_view wanted, std::size_t from = 0);
/// The parts between such separators, without margins; blank ones are left out.
std::vector<std::string_view> splitOutside(std::string_view text, std::string_view separators);

} // namespace pathfront::inline formats
