#include "app/cli/command.h"
#include "app/cli/model_file.h"
#include "app/cli/terminal.h"
#include "core/formats/model_formats.h"
#include "core/io/files.h"
#include "core/model/input_error.h"

namespace pathfront::cli {
namespace {

std::vector<std::string> modelFormatNames(bool onlyWritable) {
    std::vector<std::string> names;
    for (const ModelFormat& format : modelFormats()) {
        if (!onlyWritable || format.isWritable()) {
            names.push_back(format.name);
        }
    }
    return names;
}

Option modelFormatOption(std::string name, std::string help, const ModelFormat*& field, bool onlyWritable) {
    const std::vector<std::string> names = modelFormatNames(onlyWritable);
    return {std::move(name), "FORMAT", std::move(help) + ": " + choicesText(names),
            [&field, names](const std::string& text) {
                if (std::ranges::find(names, text) == names.end()) {
                    refuseChoice(text, names);
                }
                field = formatNamed(text);
            }};
}

class ConvertCommand : public Command {
public:
    Usage usage() override {
        return {
            "convert",
            "Write a model in another format",
            "models/vending.efsm vending.scxml",
            {{"IN", "", "The model to read", [this](const std::string& text) { in_ = text; }, Option::Count::Once},
             {"OUT", "", "The file to write", [this](const std::string& text) { out_ = text; }, Option::Count::Once},
             modelFormatOption("--from", "The format of IN, if not that of its extension or content", from_, false),
             modelFormatOption("--to", "The format of OUT, if not that of its extension", to_, true)}};
    }

    ExitStatus run() override {
        const QString out = QString::fromStdString(out_);
        const ModelFormat* format = to_ != nullptr ? to_ : formatOfExtension(out);
        if (format == nullptr || !format->isWritable()) {
            throw InputError("the extension of '" + out_ + "' is not that of a format that can be written; --to can " +
                             "name one: " + choicesText(modelFormatNames(true)));
        }
        if (isSameFile(QString::fromStdString(in_), out)) {
            throw InputError("cannot write '" + out_ + "': it is the model itself");
        }
        const ModelFile file(in_, ModelFile::Report::Full, from_);
        if (format->isNative()) {
            writeFile(out, file.syntax().text());
            return ExitStatus::Done;
        }
        if (file.reportErrors()) {
            return ExitStatus::AnswerIsNo;
        }
        const WrittenModel written = format->write(file.syntax(), file.machine()->model());
        writeFile(out, written.text);
        for (const Remark& remark : written.remarks) {
            printMessage(out_ + ": note: " + remark.message);
        }
        return ExitStatus::Done;
    }

private:
    std::string in_;
    std::string out_;
    const ModelFormat* from_ = nullptr;
    const ModelFormat* to_ = nullptr;
};

} // namespace

std::unique_ptr<Command> makeConvertCommand() {
    return std::make_unique<ConvertCommand>();
}

} // namespace pathfront::cli
