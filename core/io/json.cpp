#include "core/io/json.h"

#include "core/model/input_error.h"
#include "core/model/limits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace pathfront::inline io {
namespace {

/// Builds a document in linear time. The library's own builder is quadratic in an object's fields, and has no bound
/// on nesting.
class JsonBuilder : public nlohmann::json_sax<Json> {
public:
    JsonBuilder() = default;

    JsonBuilder(std::string_view list, std::function<void(const Json&)> takeItem)
        : list_(list), takeItem_(std::move(takeItem)) {}

    Json take() { return std::move(open_.front().value.front()); }

    bool null() override { return add(nullptr); }

    bool boolean(bool value) override { return add(value); }

    bool number_integer(number_integer_t value) override { return add(value); }

    bool number_unsigned(number_unsigned_t value) override { return add(value); }

    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }

    bool string(string_t& value) override { return add(std::move(value)); }

    bool binary(binary_t& value) override { return add(std::move(value)); }

    bool start_object(std::size_t /*size*/) override { return open(); }

    bool start_array(std::size_t /*size*/) override { return open(); }

    bool key(string_t& name) override {
        open_.back().names.push_back(std::move(name));
        return true;
    }

    bool end_array() override { return add(close().value); }

    bool end_object() override {
        Level level = close();
        Json object = Json::object();
        object.get_ref<Json::object_t&>().reserve(level.names.size());
        std::set<std::string_view> seen;
        for (std::size_t i = 0; i < level.names.size(); ++i) {
            if (!seen.insert(level.names[i]).second) {
                throw InputError(fmt::format("{}{} is given twice", place(), level.names[i]));
            }
            appendField(object, level.names[i], std::move(level.value[i]));
        }
        return add(std::move(object));
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const Json::exception& error) override {
        constexpr std::size_t kLongest = 300; // it quotes the last token, which may be huge
        const std::string_view message = error.what();
        throw InputError(fmt::format("not valid JSON: {}", message.substr(message.find("] ") + 2, kLongest)));
    }

private:
    struct Level {
        Json::array_t value;
        std::vector<std::string> names; ///< of an object's values
    };

    bool add(Json value) {
        if (takeItem_ && open_.size() == 3 && open_[2].names.empty() && !open_[1].names.empty() &&
            open_[1].names.back() == list_) {
            takeItem_(std::exchange(value, nullptr));
        }
        open_.back().value.push_back(std::move(value));
        return true;
    }

    bool open() {
        constexpr std::size_t kDeepest = 2 * limits::kNesting;
        if (open_.size() > kDeepest) {
            throw InputError(fmt::format("lists and objects are nested more than {} deep", kDeepest));
        }
        open_.emplace_back();
        return true;
    }

    Level close() {
        Level level = std::move(open_.back());
        open_.pop_back();
        return level;
    }

    /// "/tests/0/"
    std::string place() const {
        std::string pointer = "/";
        for (std::size_t i = 1; i < open_.size(); ++i) {
            pointer += (open_[i].names.empty() ? std::to_string(open_[i].value.size()) : open_[i].names.back()) + '/';
        }
        return pointer;
    }

    std::string_view list_;
    std::function<void(const Json&)> takeItem_;
    std::vector<Level> open_ = std::vector<Level>(1);
};

// Each dump() sets up a serialiser, which costs far more than a name or a number does.
void appendJsonString(std::string& text, const std::string& string) {
    if (std::ranges::all_of(string, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        text.append(1, '"').append(string).append(1, '"');
    } else {
        text += Json(string).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

void appendJson(std::string& text, const Json& json) {
    if (json.is_string()) {
        appendJsonString(text, json.get_ref<const std::string&>());
        return;
    }
    if (json.is_primitive()) {
        text += json.type() == Json::value_t::number_integer ? std::to_string(json.get<std::int64_t>()) : json.dump();
        return;
    }
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        text += item == json.begin() ? "" : ", ";
        if (json.is_object()) {
            appendJsonString(text, item.key());
            text += ": ";
        }
        appendJson(text, *item);
    }
    text += json.is_array() ? ']' : '}';
}

template <typename Scalar>
Json jsonOfData(const Scalar& scalar) {
    return scalar;
}

Json jsonOfData(const Value::List& list) {
    Json array = Json::array();
    for (const Value& element : list) {
        array.push_back(jsonOf(element));
    }
    return array;
}

Json jsonOfData(const Value::Record& record) {
    Json object = Json::object();
    for (const NamedValue& field : record) {
        appendField(object, field.name, jsonOf(field.value));
    }
    return object;
}

} // namespace

Json jsonOf(const Value& value) {
    return std::visit([](const auto& data) { return jsonOfData(data); }, value.data);
}

Json parseJson(std::string_view text, JsonComments comments) {
    JsonBuilder builder;
    Json::sax_parse(text, &builder, Json::input_format_t::json, true, comments == JsonComments::Skipped);
    return builder.take();
}

Json parseJsonInParts(std::string_view text, std::string_view name, const std::function<void(const Json&)>& take) {
    JsonBuilder builder(name, take);
    Json::sax_parse(text, &builder);
    return builder.take();
}

std::string printJson(const Json& json) {
    std::string text;
    appendJson(text, json);
    return text;
}

void appendField(Json& object, std::string name, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(std::move(name), std::move(value));
}

} // namespace pathfront::inline io
