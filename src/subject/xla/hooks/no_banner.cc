// On some processors TensorFlow announces oneDNN on standard error while it
// loads. Nothing here runs a TensorFlow kernel, so this definition takes the
// place of the function that prints it.

namespace tensorflow {

bool IsMklEnabled() { return false; }

}  // namespace tensorflow
