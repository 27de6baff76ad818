"""A call from another device, over a good network and a bad one."""
