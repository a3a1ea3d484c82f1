// jdk: 8
package com.atguigu.java1;
import java.io.*;
/** 浅拷贝与深拷贝 */
public class DeepCopyTest {
    static class Address implements Serializable { String city; Address(String c) { city = c; } }
    static class User implements Serializable, Cloneable {
        private static final long serialVersionUID = 1L;
        String name = "张三"; transient String password = "123"; Address address = new Address("北京");
        @Override public User clone() throws CloneNotSupportedException { return (User) super.clone(); }
    }
    public static void main(String[] args) throws Exception {
        User u = new User();
        User shallow = u.clone();
        ByteArrayOutputStream bos = new ByteArrayOutputStream();
        try (ObjectOutputStream oos = new ObjectOutputStream(bos)) { oos.writeObject(u); }
        User deep = (User) new ObjectInputStream(new ByteArrayInputStream(bos.toByteArray())).readObject();
        u.address.city = "上海";
        System.out.println("浅拷贝：" + shallow.address.city);
        System.out.println("深拷贝：" + deep.address.city + " " + deep.password);
    }
}
