#pragma once

#include "core/formats/import/scanning.h"

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace pathfront::inline formats::reading {

struct Line {
    std::string_view text; ///< trimmed
    int number = 0;
};

/// UTF-8 without a byte-order mark, its lines ended by `\n`.
std::string decoded(std::string_view bytes);
/// Text from a web page or a spreadsheet has no-break spaces for ordinary ones. Those in double quotes are meant.
std::string withPlainSpaces(std::string_view text);
/// Refuses text in which decoding met damaged bytes. Comments are never asked, so they may hold any.
void requireIntact(std::string_view text, int line);
/// Those that are not blank.
std::vector<Line> linesOf(std::string_view text);

/// The start of some text, in quotes, for a message.
std::string cited(std::string_view text);
bool isWordByte(char byte);
/// Ignores letter case; `words` are in lower case.
bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> words);

// Each of these removes what it takes, and the spaces after it, from the front of `text`.
bool take(std::string_view& text, std::string_view prefix);
std::string_view takeWord(std::string_view& text);
/// A whole word in any letter case.
bool takeKeyword(std::string_view& text, std::string_view keyword);
/// What stands before `end`, which is taken too. Refuses if there is no `end`.
std::string_view takeThrough(std::string_view& text, std::string_view end, int line);

} // namespace pathfront::inline formats::reading
