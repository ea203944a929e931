package formula

// FunctionNames lists all that can be called.
var FunctionNames = functionNames
