#include "core/formats/model_formats.h"
#include "core/formats/models/uml/state_diagram.h"

#include <algorithm>

namespace pathfront::inline formats {

using namespace reading;

namespace {

/// Blanks the comments `/' ... '/`, keeping their line ends.
void blankPlantUmlComments(std::string& text) {
    for (std::size_t at = text.find("/'"); at != std::string::npos; at = text.find("/'", at + 1)) {
        if (at > 0 && text[at - 1] != '\n' && text[at - 1] != ' ' && text[at - 1] != '\t') {
            continue;
        }
        const auto begin = text.begin() + static_cast<std::ptrdiff_t>(at);
        const std::size_t end = text.find("'/", at + 2);
        if (end == std::string::npos) {
            refuseAt(1 + static_cast<int>(std::count(text.begin(), begin, '\n')), "this comment is never closed");
        }
        std::replace_if(
            begin, begin + static_cast<std::ptrdiff_t>(end + 2 - at), [](char c) { return c != '\n'; }, ' ');
    }
}

class PlantUmlReader {
public:
    explicit PlantUmlReader(std::string_view text) : lines_(linesOf(text)) {}

    Chart read() && {
        const auto opens = [](const Line& line) { return line.text.starts_with("@startuml"); };
        const auto start = std::ranges::find_if(lines_, opens);
        const bool framed = start != lines_.end();
        for (at_ = framed ? start - lines_.begin() + 1 : 0; at_ < lines_.size(); ++at_) {
            if (lines_[at_].text.starts_with("@enduml")) {
                const auto next = std::find_if(lines_.begin() + static_cast<std::ptrdiff_t>(at_), lines_.end(), opens);
                if (next != lines_.end()) {
                    diagram_.remark(next->number, "only the first diagram of the file is read");
                }
                return std::move(diagram_).finish();
            }
            readLine();
        }
        if (framed) {
            refuseAt(lines_.back().number, "the file ends before '@enduml'");
        }
        return std::move(diagram_).finish();
    }

private:
    void readLine() {
        const Line line = lines_[at_];
        if (line.text.starts_with('\'')) {
            return;
        }
        if (line.text.starts_with('!')) {
            skipPreprocessor(line);
        } else if (line.text.starts_with("<style>")) {
            skipUntil("</style>");
        } else if (line.text.ends_with('\\')) {
            diagram_.read({takeContinuedLine(), line.number});
        } else if (diagram_.isArrow(line.text) || !skipPresentation(line.text)) {
            diagram_.read(line);
        }
    }

    /// A backslash joins the very next line, so a blank one ends the text.
    std::string takeContinuedLine() {
        std::string joined;
        for (; lines_[at_].text.ends_with('\\'); ++at_) {
            joined += lines_[at_].text.substr(0, lines_[at_].text.size() - 1);
            if (at_ + 1 == lines_.size() || lines_[at_ + 1].number != lines_[at_].number + 1) {
                return joined;
            }
        }
        return joined.append(lines_[at_].text);
    }

    void skipPreprocessor(const Line& line) {
        std::string_view rest = line.text.substr(1);
        takeKeyword(rest, "unquoted");
        const std::string word = inLowerCase(takeWord(rest));
        if (isAnyOf(word, {"if", "ifdef", "ifndef", "while", "foreach"})) {
            refuseAt(line.number,
                     "'!" + word + "' needs PlantUML's preprocessor; import what 'plantuml -preproc' gives");
        }
        if (isAnyOf(word, {"procedure", "function", "definelong"}) && rest.find("!return") == std::string_view::npos) {
            skipUntil("!end" + word);
        }
        if (!isAnyOf(word, {"theme", "pragma"})) {
            diagram_.remark(line.number, cited(line.text) + " is ignored: no macro is expanded and no file is opened");
        }
    }

    /// Passes over what only changes the picture.
    bool skipPresentation(std::string_view text) {
        std::string word = inLowerCase(takeWord(text));
        if (text.starts_with(':') && word != "title") {
            return false;
        }
        if (text.starts_with("..")) {
            return text.find('>') == std::string_view::npos; // a line that ties a note to a state
        }
        if (isAnyOf(word, {"left", "right", "center", "top", "floating"})) {
            word = inLowerCase(takeWord(text));
        }
        if (word == "title" && !text.empty()) {
            take(text, ":");
            diagram_.setTitle(text);
        } else if (word == "legend" || (text.empty() && isAnyOf(word, {"title", "header", "footer"}))) {
            if (text.size() < std::string_view("bottom center  ").size()) {
                skipUntil("end" + word);
            }
        } else if (word == "note") {
            if (!text.starts_with('"') && text.find(':') == std::string_view::npos) {
                skipUntil("endnote");
            }
        } else if (isAnyOf(word, {"frame", "package", "together", "rectangle"}) && text.ends_with('{')) {
            diagram_.openGroup(lines_[at_].number);
        } else if (isAnyOf(word, {"skinparam", "json", "sprite"})) {
            skipBraces();
        } else {
            return isAnyOf(word, {"hide", "show", "scale", "to", "header", "footer", "caption", "skin", "set", "remove",
                                  "restore", "allow_mixing", "allowmixing", "mainframe", "url"});
        }
        return true;
    }

    /// `end` is in lower case and without spaces.
    void skipUntil(const std::string& end) {
        const Line first = lines_[at_];
        for (; at_ < lines_.size(); ++at_) {
            std::string text = inLowerCase(lines_[at_].text);
            std::erase(text, ' ');
            if (text.ends_with(end)) {
                return;
            }
        }
        refuseAt(first.number, cited(first.text) + " is never closed");
    }

    void skipBraces() {
        const Line first = lines_[at_];
        for (std::ptrdiff_t depth = 0; at_ < lines_.size(); ++at_) {
            depth += std::ranges::count(lines_[at_].text, '{') - std::ranges::count(lines_[at_].text, '}');
            if (depth <= 0 && (at_ + 1 == lines_.size() || lines_[at_ + 1].text != "{")) {
                return;
            }
        }
        refuseAt(first.number, cited(first.text) + " is never closed");
    }

    std::vector<Line> lines_;
    std::size_t at_ = 0;
    StateDiagram diagram_{StateDiagram::Dialect::PlantUml};
};

/// The first diagram of the file.
Chart readPlantUml(std::string_view bytes) {
    std::string text = decoded(bytes);
    blankPlantUmlComments(text);
    return PlantUmlReader(text).read();
}

} // namespace

template <>
ModelFormat describeFormat<struct PlantUmlFormat>() {
    return {.name = "plantuml",
            .title = "PlantUML",
            .extensions = {"puml", "plantuml", "pu", "iuml", "wsd"},
            .signature = R"(^\h*+(?:@startuml|\[\*\]\h*+-))",
            .read = readPlantUml,
            .write = writePlantUml};
}

} // namespace pathfront::inline formats
