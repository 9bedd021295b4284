#include "app/cli/command.h"
#include "core/io/files.h"
#include "core/io/native_model.h"
#include "core/model/input_error.h"

#include <QFileInfo>

namespace pathfront::cli {
namespace {

enum class ModelFormat { Efsm };

/// A format's name is also its files' extension.
constexpr std::array kModelFormats = {std::pair{ModelFormat::Efsm, "efsm"}};

class ConvertCommand : public Command {
public:
    Usage usage() override {
        return {"convert",
                "Write a model to another file",
                "models/vending.efsm copy.efsm",
                {in_.argument("IN", "The model to read"), out_.argument("OUT", "The file to write"),
                 in_.formatOption("IN"), out_.formatOption("OUT")}};
    }

    ExitStatus run() override {
        in_.checkFormat();
        out_.checkFormat();
        writeFile(out_.path, parseNativeModel(readFile(in_.path), in_.path).text());
        return ExitStatus::Done;
    }

private:
    struct End {
        std::string option;
        QString path;
        std::optional<ModelFormat> format;

        Option argument(const std::string& name, const std::string& help) {
            return {name, "", help, [this](const std::string& text) { path = QString::fromStdString(text); },
                    Option::Count::Once};
        }

        Option formatOption(const std::string& name) {
            return {option, choicesText(namesIn(kModelFormats)), "The format of " + name + " (default: by extension)",
                    [this](const std::string& text) {
                        format = valueIn(kModelFormats, text);
                        if (!format) {
                            refuseChoice(text, namesIn(kModelFormats));
                        }
                    }};
        }

        void checkFormat() const {
            if (!format && !valueIn(kModelFormats, QFileInfo(path).suffix().toLower().toStdString())) {
                throw InputError("the extension of '" + path.toStdString() + "' is not that of a known format; " +
                                 option + " can name one: " + choicesText(namesIn(kModelFormats)));
            }
        }
    };

    End in_{.option = "--from"};
    End out_{.option = "--to"};
};

} // namespace

std::unique_ptr<Command> makeConvertCommand() {
    return std::make_unique<ConvertCommand>();
}

} // namespace pathfront::cli
