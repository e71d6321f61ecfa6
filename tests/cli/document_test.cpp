#include "cli/text/document.hpp"

#include <gtest/gtest.h>

namespace ecbench {
namespace {

std::string error_of(const std::string& text) {
    try {
        parse_document(text, {"f", 1});
    } catch (const UsageError& error) {
        return error.what();
    }
    return "";
}

TEST(Document, ValuesKnowTheirLines) {
    const Node root =
        parse_document("{ // one\n/* two\nthree */ \"a\": [1\n,\n\"x,]//\",],\n\"b\":\n2}", {"f", 1});
    const Node& list = *root.find("a");
    EXPECT_EQ(list.where.line, 3);
    ASSERT_EQ(list.children.size(), 2U);
    EXPECT_EQ(list.children[0].where.line, 3);
    EXPECT_EQ(list.children[1].where.line, 5);
    EXPECT_EQ(list.children[1].text, "x,]//");
    EXPECT_EQ(root.find("B")->where.line, 6);
}

TEST(Document, NumbersOfAnyLengthKeepTheirDigits) {
    const std::string digits = "1" + std::string(1000, '7');
    EXPECT_EQ(parse_document("[" + digits + "]", {}).children.at(0).text, digits);
}

TEST(Document, ErrorsNameTheLineAndTheCause) {
    EXPECT_EQ(error_of("{\"a\": 1,\n\"A\": 2}"), "f:2: the key \"A\" is repeated");
    EXPECT_TRUE(error_of("{\"a\": 1\n\"b\": 2}").starts_with("f:2: not valid JSON"));
    EXPECT_TRUE(error_of("[1,,]").starts_with("f:1: not valid JSON"));
    EXPECT_EQ(error_of(std::string(100, '[')), "f:1: the nesting is past the limit of 32 levels");
}

}  // namespace
}  // namespace ecbench
