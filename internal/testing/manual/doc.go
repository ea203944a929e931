// Package manual reads the project's Markdown pages, so that tests can hold them to the product.
// A new page or example needs no registering. What the tests keep true:
//
//   - Every relative link and anchor resolves, and the README lists every page.
//   - Every yaml block loads, and its tests pass. It sees the definitions of its page, and for
//     any other name those of testdata/cast.yaml and cast_PAGE.yaml. A block without a kind is a
//     fragment, which must fit one of testdata/hosts. "```yaml for=prometheus" marks another program's.
//   - Each recipe passes the test in testdata/recipes.yaml that has its heading for a name.
//   - The tutorial's console blocks print what they show, where … stands for anything.
//     "```yaml title=flow.yaml" is a file that they find.
//   - The architecture names every package and table, and no file that does not exist.
//   - The reference names every key and every field of a view.
//
// Package cli checks each morrow command line in the pages.
package manual
