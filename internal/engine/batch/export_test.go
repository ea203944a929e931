package batch

// SizerOf returns a Sizer that has shrunk to a size.
func SizerOf(size int) *Sizer { return &Sizer{most: size} }
