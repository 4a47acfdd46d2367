// A `require` inside a function is the one synchronous form that Node and bundlers both defer.
exports.load = () => require("re2js");
