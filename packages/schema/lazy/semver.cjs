exports.load = () => ({
  valid: require("semver/functions/valid.js"),
  inc: require("semver/functions/inc.js"),
});
